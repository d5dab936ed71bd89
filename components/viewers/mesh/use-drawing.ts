import { useMemo } from "react";
import type { MeshSurface, Range } from "@/lib/contract/mesh";
import type { Frame } from "@/lib/formats/mesh/drawing";
import {
  type Drawn,
  deformedPositions,
  drawBody,
  drawLine,
  drawMarker,
  groupsOfFaces,
  toBody,
} from "@/lib/formats/mesh/drawing";
import type { Settings } from "@/lib/formats/mesh/settings";
import type { Probe } from "./use-probe";

type DrawingOptions = { surface: MeshSurface; settings: Settings; frame?: Frame; range?: Range; probe?: Probe };

/** What to draw. Each stage is worked out again only when its own inputs change. */
export function useDrawing({ surface, settings, frame, range, probe }: DrawingOptions): Drawn[] {
  const { shown, edges, colorMap, line } = settings;
  const body = useMemo(
    () => toBody({ ...surface, groups: groupsOfFaces(surface) }, surface, { shown, edges }),
    [surface, shown, edges],
  );
  const positions = useMemo(() => frame && deformedPositions(surface, frame), [surface, frame]);

  const model = useMemo(() => {
    if (!frame || !positions) return [];
    const look = { surface, frame, range, colorMap };
    const section = frame.section && toBody(frame.section, surface, { shown, edges });
    return [
      ...drawBody("surface", body, positions, look),
      ...(section ? drawBody("section", section, section.positions, look) : []),
    ];
  }, [surface, frame, positions, body, range, colorMap, shown, edges]);

  const { origin, size } = surface.summary;
  const { picked, points } = probe ?? {};
  return useMemo(() => {
    if (line && model.length > 0)
      return [...model, ...drawLine([...line.from, ...line.to].map((value, at) => (value - origin[at % 3]!) / size))];
    if (!picked || !points || !positions) return model;
    const source = picked.isOnSection ? picked.body.positions : positions;
    const centre = [0, 1, 2].map(
      (axis) => points.reduce((sum, point) => sum + source[3 * point + axis]!, 0) / points.length,
    );
    return [...model, drawMarker(centre)];
  }, [model, picked, points, positions, line, origin, size]);
}
