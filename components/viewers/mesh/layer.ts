import vtkDataArray from "@kitware/vtk.js/Common/Core/DataArray";
import vtkLookupTable from "@kitware/vtk.js/Common/Core/LookupTable";
import type vtkPlane from "@kitware/vtk.js/Common/DataModel/Plane";
import vtkPolyData from "@kitware/vtk.js/Common/DataModel/PolyData";
import vtkActor from "@kitware/vtk.js/Rendering/Core/Actor";
import vtkMapper from "@kitware/vtk.js/Rendering/Core/Mapper";
import type { Drawn } from "@/lib/formats/mesh/drawing";
import { type Rgb, UNDEFINED_COLOR } from "@/lib/formats/picture/color-maps";
import { finenessOf, layerStyles, lighting, type Paint } from "@/lib/formats/picture/layer";

const toUnit = (color: Rgb) => color.map((channel) => channel / 255) as Rgb;

function toData({ positions, primitives, paint }: Drawn) {
  const data = vtkPolyData.newInstance();
  data.getPoints().setData(positions, 3);
  [data.getVerts, data.getLines, data.getPolys][primitives.size - 1]!().setData(primitives.cells);
  if (paint.by === "level") data.getPointData().setScalars(vtkDataArray.newInstance({ values: paint.levels }));
  else if (paint.by !== "all") {
    const attributes = paint.by === "point" ? data.getPointData() : data.getCellData();
    attributes.setScalars(vtkDataArray.newInstance({ values: paint.colors, numberOfComponents: 3 }));
  }
  return data;
}

function applyPaint(mapper: vtkMapper, actor: vtkActor, paint: Paint) {
  mapper.setScalarVisibility(paint.by !== "all");
  mapper.setInterpolateScalarsBeforeMapping(paint.by === "level");
  actor.getProperty().setColor(toUnit(paint.by === "all" ? paint.color : [255, 255, 255]));
  mapper.setColorModeToDirectScalars();
  if (paint.by !== "level") return;
  mapper.setColorModeToMapScalars();
  const table = vtkLookupTable.newInstance();
  table.setNanColor([...toUnit(UNDEFINED_COLOR), 1]);
  table.setTable(paint.table);
  mapper.setLookupTable(table);
}

/** One vtk.js actor, which shows one kind of primitive. */
export function createLayer({ role, primitives }: Drawn) {
  const mapper = vtkMapper.newInstance();
  const actor = vtkActor.newInstance();
  const { lift, pointSize, lineWidth } = layerStyles[role];
  const { ambient, diffuse } = lighting;
  actor.setMapper(mapper);
  actor
    .getProperty()
    .set({ lighting: primitives.size === 3, ambient, diffuse: primitives.size === 3 ? diffuse : 1 - ambient });
  mapper.setResolveCoincidentTopologyToPolygonOffset();
  mapper.setRelativeCoincidentTopologyPolygonOffsetParameters(role === "set" ? -1 : -0.5, -lift);
  mapper.setRelativeCoincidentTopologyLineOffsetParameters(-1, -lift);
  mapper.setRelativeCoincidentTopologyPointOffsetParameters(0, -lift - 100);
  let last: Drawn | undefined;

  return {
    actor,
    update(drawn: Drawn, plane: vtkPlane | undefined) {
      if (drawn === last) return;
      last = drawn;
      const scale = devicePixelRatio * finenessOf(drawn.primitives);
      actor.getProperty().set({ pointSize: pointSize * scale, lineWidth: Math.max(1, lineWidth * scale) });
      mapper.removeAllClippingPlanes();
      if (plane && drawn.isClipped) mapper.addClippingPlane(plane);
      applyPaint(mapper, actor, drawn.paint);
      mapper.setInputData(toData(drawn));
    },
  };
}
