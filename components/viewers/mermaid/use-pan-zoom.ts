import { type KeyboardEvent, type PointerEvent, useEffect, useRef, useState } from "react";

/** `zoom` is relative to the size that fits, and the offset is from the centre of the stage. */
const fitted = { x: 0, y: 0, zoom: 1 };
const MIN_ZOOM = 0.25;
const MAX_ZOOM = 64;
export const ZOOM_STEP = 1.3;
const ARROW_PIXELS = 48;

type Point = { x: number; y: number };

function zoomed(view: typeof fitted, factor: number, around: Point) {
  const zoom = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, view.zoom * factor));
  const ratio = zoom / view.zoom;
  return { zoom, x: around.x + (view.x - around.x) * ratio, y: around.y + (view.y - around.y) * ratio };
}

function fromCentre(element: Element, { x, y }: Point): Point {
  const box = element.getBoundingClientRect();
  return { x: x - box.left - box.width / 2, y: y - box.top - box.height / 2 };
}

/** Drag, pinch, wheel and keys. Without `ownsWheel`, the wheel scrolls the page unless Ctrl is held. */
export function usePanZoom({ ownsWheel }: { ownsWheel: boolean }) {
  const [view, setView] = useState(fitted);
  const [stage, setStage] = useState<HTMLElement | null>(null);
  const pointers = useRef(new Map<number, Point>());

  const pan = (x: number, y: number) => setView((view) => ({ ...view, x: view.x + x, y: view.y + y }));
  const zoomBy = (factor: number, around = { x: 0, y: 0 }) => setView((view) => zoomed(view, factor, around));
  const fit = () => setView(fitted);

  // React's own wheel listener is passive, and so cannot keep the page still.
  useEffect(() => {
    if (!stage) return;
    const onWheel = (event: WheelEvent) => {
      if (!ownsWheel && !event.ctrlKey) return;
      event.preventDefault();
      const factor = Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150);
      setView((view) => zoomed(view, factor, fromCentre(stage, event)));
    };
    stage.addEventListener("wheel", onWheel, { passive: false });
    return () => stage.removeEventListener("wheel", onWheel);
  }, [stage, ownsWheel]);

  function onPointerMove({ pointerId, clientX: x, clientY: y, currentTarget, buttons }: PointerEvent) {
    const last = pointers.current.get(pointerId);
    if (!last || buttons === 0) return;
    // Captured only once it moves, so that a click still reaches a link.
    currentTarget.setPointerCapture(pointerId);
    pointers.current.set(pointerId, { x, y });
    const other = [...pointers.current].find(([id]) => id !== pointerId)?.[1];
    if (!other) return pan(x - last.x, y - last.y);
    const spread = (point: Point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    zoomBy(spread({ x, y }) / spread(last), fromCentre(currentTarget, other));
  }

  const keys: Record<string, () => void> = {
    ArrowLeft: () => pan(ARROW_PIXELS, 0),
    ArrowRight: () => pan(-ARROW_PIXELS, 0),
    ArrowUp: () => pan(0, ARROW_PIXELS),
    ArrowDown: () => pan(0, -ARROW_PIXELS),
    "+": () => zoomBy(ZOOM_STEP),
    "=": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
    "0": fit,
  };
  const release = ({ pointerId }: PointerEvent) => pointers.current.delete(pointerId);

  const stageProps = {
    ref: setStage,
    onPointerDown: ({ pointerId, clientX: x, clientY: y }: PointerEvent) => pointers.current.set(pointerId, { x, y }),
    onPointerMove,
    onPointerUp: release,
    onPointerCancel: release,
    onKeyDown(event: KeyboardEvent) {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]?.();
    },
  };
  return { view, ownsWheel, zoomBy, fit, stageProps };
}

export type PanZoom = ReturnType<typeof usePanZoom>;
