"""Times VTK on an Exodus file as ParaView uses it: open and skin with one variable, then move through the steps."""
import json
import sys
import time

from vtkmodules.vtkCommonCore import vtkVersion
from vtkmodules.vtkFiltersGeometry import vtkCompositeDataGeometryFilter
from vtkmodules.vtkIOExodus import vtkExodusIIReader

path, variable, *steps = sys.argv[1:]

started = time.perf_counter()
reader = vtkExodusIIReader()
reader.SetFileName(path)
reader.UpdateInformation()
reader.SetPointResultArrayStatus(variable, 1)
# Without a cache, the reader would read the whole mesh again for every step.
reader.SetCacheSize(512)
skin = vtkCompositeDataGeometryFilter()
skin.SetInputConnection(reader.GetOutputPort())
skin.Update()
opened = time.perf_counter() - started

step_seconds = []
for step in steps:
    started = time.perf_counter()
    reader.SetTimeStep(int(step))
    skin.Update()
    step_seconds.append(time.perf_counter() - started)

surface = skin.GetOutput()
print(json.dumps({
    "version": vtkVersion.GetVTKVersion(),
    "openSeconds": opened,
    "stepSeconds": step_seconds,
    "faces": surface.GetNumberOfCells(),
    "range": surface.GetPointData().GetArray(variable).GetRange(),
}))
