"""Prints what VTK makes of a mesh's variable at the last step: its integral, and its values along a line.

Takes a JSON list of { path, variable, location, from, to, samples } and prints a list of answers.
"""

import json
import sys
from typing import Any

from vtkmodules.vtkCommonDataModel import vtkDataSet
from vtkmodules.vtkFiltersCore import vtkAppendFilter, vtkProbeFilter
from vtkmodules.vtkFiltersParallel import vtkIntegrateAttributes
from vtkmodules.vtkFiltersSources import vtkLineSource
from vtkmodules.vtkFiltersVerdict import vtkMeshQuality
from vtkmodules.vtkIOExodus import vtkExodusIIReader
from vtkmodules.vtkIOLegacy import vtkDataSetReader
from vtkmodules.vtkIOXML import vtkXMLGenericDataObjectReader


def read_exodus(path: str) -> list[vtkDataSet]:
    reader = vtkExodusIIReader()
    reader.SetFileName(path)
    reader.UpdateInformation()
    reader.SetAllArrayStatus(reader.NODAL, 1)
    reader.SetAllArrayStatus(reader.ELEM_BLOCK, 1)
    reader.ApplyDisplacementsOff()
    reader.SetTimeStep(max(0, reader.GetNumberOfTimeSteps() - 1))
    reader.Update()
    blocks = reader.GetOutput().GetBlock(0)
    return [block for index in range(blocks.GetNumberOfBlocks()) if (block := blocks.GetBlock(index))]


def read(path: str) -> list[vtkDataSet]:
    if ".vt" not in path:
        return read_exodus(path)
    reader = vtkDataSetReader() if path.endswith(".vtk") else vtkXMLGenericDataObjectReader()
    reader.SetFileName(path)
    if path.endswith(".vtk"):
        reader.ReadAllScalarsOn()
    reader.Update()
    return [reader.GetOutput()]


def exact_sizes(mesh: vtkDataSet) -> list[float] | None:
    """Each cell's size by the formula for its kind, and 0 below the mesh's dimension. None if a kind has no formula."""
    formulas = {
        3: lambda line: line.GetLength2() ** 0.5,
        5: vtkMeshQuality.TriangleArea,
        9: vtkMeshQuality.QuadArea,
        10: vtkMeshQuality.TetVolume,
        12: vtkMeshQuality.HexVolume,
        13: vtkMeshQuality.WedgeVolume,
        14: vtkMeshQuality.PyramidVolume,
    }
    dimension = mesh.GetMaxSpatialDimension()
    sizes = []
    for at in range(mesh.GetNumberOfCells()):
        cell = mesh.GetCell(at)
        counts = cell.GetCellDimension() == dimension
        if counts and cell.GetCellType() not in formulas:
            return None
        sizes.append(abs(formulas[cell.GetCellType()](cell)) if counts else 0.0)
    return sizes


def answer(case: dict[str, Any]) -> dict[str, Any]:
    name = case.get("variable")

    def array(data: vtkDataSet) -> Any:
        return (data.GetPointData() if case.get("location") == "nodal" else data.GetCellData()).GetArray(name)

    whole = vtkAppendFilter()
    for block in read(case["path"]):
        if not name or array(block):
            whole.AddInputData(block)
    integral = vtkIntegrateAttributes()
    integral.SetInputConnection(whole.GetOutputPort())
    integral.Update()
    sums = integral.GetOutput()
    sizes = (sums.GetCellData().GetArray(kind) for kind in ("Volume", "Area", "Length"))
    size = next((found.GetValue(0) for found in sizes if found), 0)
    exact = exact_sizes(whole.GetOutput())
    sized = {"size": size, "exactSize": exact and sum(exact)}
    if not name:
        return sized
    if exact and case["location"] == "element":
        stored = array(whole.GetOutput())
        sized["exactMean"] = sum(part * stored.GetTuple1(at) for at, part in enumerate(exact)) / sum(exact)

    line = vtkLineSource()
    line.SetPoint1(case["from"])
    line.SetPoint2(case["to"])
    line.SetResolution(case["samples"] - 1)
    line.SetOutputPointsPrecision(1)
    probe = vtkProbeFilter()
    probe.SetInputConnection(line.GetOutputPort())
    probe.SetSourceConnection(whole.GetOutputPort())
    probe.Update()
    probed = probe.GetOutput().GetPointData()
    valid, values = probed.GetArray("vtkValidPointMask"), probed.GetArray(name)
    return {
        **sized,
        "mean": array(sums).GetValue(0) / size if size else None,
        "line": [values.GetTuple1(at) if valid.GetTuple1(at) else None for at in range(case["samples"])],
    }


print(json.dumps([answer(case) for case in json.load(sys.stdin)]))
