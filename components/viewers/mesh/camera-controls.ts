import type { Camera } from "./camera";

type Controls = {
  camera: Camera;
  /** In a message, the wheel and touch gestures belong to the page. */
  isPreview: boolean;
  /** A flat model is moved by dragging, not turned. */
  isFlat: boolean;
  onMove(): void;
  onClick(x: number, y: number): void;
  signal: AbortSignal;
};

const CLICK_PIXELS = 4;
const KEY_PIXELS = 24;
const arrows: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-KEY_PIXELS, 0],
  ArrowRight: [KEY_PIXELS, 0],
  ArrowUp: [0, KEY_PIXELS],
  ArrowDown: [0, -KEY_PIXELS],
};
const zoomKeys: Record<string, number | undefined> = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };

/** Drag to turn, with Shift or another button to move, wheel or pinch to zoom, and the same by keyboard. */
export function bindCameraControls(
  stage: HTMLElement,
  { camera, isPreview, isFlat, onMove, onClick, signal }: Controls,
) {
  const pointers = new Map<number, [number, number]>();
  let travelled = 0;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => stage.addEventListener(type, listener, { signal, passive: false });

  function placeOf({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return [clientX - left - width / 2, top + height / 2 - clientY];
  }
  const drag = (x: number, y: number, isAlternative: boolean) =>
    (isAlternative === isFlat ? camera.orbit : camera.pan)(x, y);

  on("pointerdown", (event) => {
    if (isPreview && event.pointerType === "touch") return;
    stage.setPointerCapture(event.pointerId);
    travelled = pointers.size > 0 ? Infinity : 0;
    pointers.set(event.pointerId, placeOf(event));
  });
  on("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    travelled += Math.hypot(x, y);
    if (other) {
      const spread = ([px, py]: [number, number]) => Math.max(1, Math.hypot(px - other[0], py - other[1]));
      camera.zoom(spread(to) / spread(from), ...other);
      camera.pan(x / 2, y / 2);
    } else if (travelled > CLICK_PIXELS) drag(x, y, event.shiftKey || event.buttons > 1);
    onMove();
  });
  on("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled <= CLICK_PIXELS && event.button === 0) onClick(...placeOf(event));
  });
  on("pointercancel", (event) => pointers.delete(event.pointerId));
  if (isPreview) return;

  on("contextmenu", (event) => event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) * 0.002), ...placeOf(event));
    onMove();
  });
  on("keydown", (event) => {
    const [arrow, zoom] = [arrows[event.key], zoomKeys[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) drag(...arrow, event.shiftKey);
    else if (zoom) camera.zoom(zoom);
    else if (event.key === "Enter") onClick(0, 0);
    else return;
    event.preventDefault();
    onMove();
  });
}
