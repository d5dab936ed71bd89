"""Times VTK from opening an Exodus file to a 1600 x 1200 PNG of one variable at the last step, drawn off screen."""

import sys
import time

import vtkmodules.vtkRenderingFreeType  # noqa: F401 (registers the text renderer)
import vtkmodules.vtkRenderingOpenGL2  # noqa: F401 (registers the window)
from vtkmodules.vtkFiltersGeometry import vtkCompositeDataGeometryFilter
from vtkmodules.vtkIOExodus import vtkExodusIIReader
from vtkmodules.vtkIOImage import vtkPNGWriter
from vtkmodules.vtkRenderingAnnotation import vtkScalarBarActor
from vtkmodules.vtkRenderingCore import (
    vtkActor,
    vtkPolyDataMapper,
    vtkRenderer,
    vtkRenderWindow,
    vtkWindowToImageFilter,
)

path, variable, output = sys.argv[1:]

started = time.perf_counter()
reader = vtkExodusIIReader()
reader.SetFileName(path)
reader.UpdateInformation()
reader.SetPointResultArrayStatus(variable, 1)
reader.SetTimeStep(reader.GetNumberOfTimeSteps() - 1)
skin = vtkCompositeDataGeometryFilter()
skin.SetInputConnection(reader.GetOutputPort())
skin.Update()
surface = skin.GetOutput()
surface.GetPointData().SetActiveScalars(variable)

mapper = vtkPolyDataMapper()
mapper.SetInputData(surface)
mapper.SetScalarRange(surface.GetPointData().GetScalars().GetRange())
mapper.InterpolateScalarsBeforeMappingOn()
actor = vtkActor()
actor.SetMapper(mapper)
legend = vtkScalarBarActor()
legend.SetLookupTable(mapper.GetLookupTable())
renderer = vtkRenderer()
renderer.SetBackground(1, 1, 1)
renderer.AddActor(actor)
renderer.AddViewProp(legend)
camera = renderer.GetActiveCamera()
camera.ParallelProjectionOn()
camera.SetPosition(1, -1, 0.82)
camera.SetViewUp(0, 0, 1)
renderer.ResetCamera()

window = vtkRenderWindow()
window.SetOffScreenRendering(1)
window.SetSize(1600, 1200)
window.AddRenderer(renderer)
window.Render()
picture = vtkWindowToImageFilter()
picture.SetInput(window)
picture.ShouldRerenderOff()
picture.ReadFrontBufferOff()
writer = vtkPNGWriter()
writer.SetFileName(output)
writer.SetInputConnection(picture.GetOutputPort())
writer.Write()
print(time.perf_counter() - started)
