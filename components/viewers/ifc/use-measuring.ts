import { useEffect, useRef, useState } from "react";
import { drawMeasurements, type Measurement } from "./measurements";
import type { ModelView } from "./model-view";
import { type Hit, type Pointer, pickPoint } from "./pick";

/** The measuring tool: its measurements, the point that a click would take, and the canvas that shows both. */
export function useMeasuring(view: ModelView, lengthUnit: string | undefined) {
  const [isOn, setOn] = useState(false);
  const [measurements, setMeasurements] = useState<Measurement[]>([]);
  const [hovered, setHovered] = useState<Hit>();
  const overlay = useRef<HTMLCanvasElement>(null);
  const next = isOn ? hovered : undefined;

  useEffect(() => {
    view.stage.onDrawn = () =>
      overlay.current && drawMeasurements(overlay.current, view.stage, { measurements, next, lengthUnit });
    view.stage.onDrawn();
  }, [view, measurements, next, lengthUnit]);

  useEffect(() => {
    if (!isOn) return;
    const canvas = view.stage.renderer.domElement;
    const abort = new AbortController();
    const { signal } = abort;
    let wanted: Pointer | undefined;
    let isAsking = false;
    // One question to the worker at a time, always about the newest place.
    async function follow(pointer?: Pointer) {
      wanted = pointer;
      if (isAsking) return;
      isAsking = true;
      const hit = pointer && (await pickPoint(view, pointer).catch(() => undefined));
      isAsking = false;
      if (signal.aborted) return;
      setHovered(hit);
      if (wanted !== pointer) follow(wanted);
    }
    canvas.addEventListener("pointermove", (event) => follow(event.buttons ? undefined : event), { signal });
    canvas.addEventListener("pointerleave", () => follow(), { signal });
    return () => abort.abort();
  }, [view, isOn]);

  return {
    isOn,
    measurements,
    next,
    overlay,
    clear: () => setMeasurements([]),
    toggle() {
      setMeasurements(measurements.filter(({ to }) => to));
      setHovered(undefined);
      setOn(!isOn);
    },
    async pick(pointer: Pointer) {
      const hit = await pickPoint(view, pointer);
      if (!hit) return;
      setMeasurements((all) => {
        const last = all.at(-1);
        return last && !last.to ? all.with(-1, { ...last, to: hit }) : [...all, { from: hit }];
      });
    },
  };
}

export type Measuring = ReturnType<typeof useMeasuring>;
