"""Prints what VTK reads from an Exodus file with one block: steps, volumes and the last step's temperatures."""

import json
import sys

from vtkmodules.vtkFiltersVerdict import vtkMeshQuality
from vtkmodules.vtkIOExodus import vtkExodusIIReader

reader = vtkExodusIIReader()
reader.SetFileName(sys.argv[1])
reader.UpdateInformation()
reader.SetAllArrayStatus(reader.NODAL, 1)
reader.SetTimeStep(reader.GetNumberOfTimeSteps() - 1)
reader.Update()
block = reader.GetOutput().GetBlock(0).GetBlock(0)
volumes = [vtkMeshQuality.HexVolume(block.GetCell(index)) for index in range(block.GetNumberOfCells())]
print(json.dumps({
    "steps": reader.GetNumberOfTimeSteps(),
    "range": block.GetPointData().GetArray("temperature").GetRange(),
    "volume": sum(volumes),
    "smallestCell": min(volumes),
}))
