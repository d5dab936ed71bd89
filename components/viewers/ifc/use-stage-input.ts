import { useEffect, useEffectEvent } from "react";
import type { Pointer } from "./pick";
import type { Stage } from "./stage";

/** A press that travels farther than this is a turn of the camera. */
const CLICK_PIXELS = 4;

/** Clicks on the stage, and its keys. Enter picks what is at the centre. */
export function useStageInput(stage: Stage, onPick: (pointer: Pointer) => void) {
  const pick = useEffectEvent(onPick);

  useEffect(() => {
    const canvas = stage.renderer.domElement;
    const abort = new AbortController();
    const { signal } = abort;
    let pressed: Pointer = { clientX: 0, clientY: 0 };

    function onClick(event: MouseEvent) {
      if (Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) <= CLICK_PIXELS) pick(event);
    }
    function onKeyDown(event: KeyboardEvent) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const { x, y, width, height } = canvas.getBoundingClientRect();
      if (event.key === "Enter") pick({ clientX: x + width / 2, clientY: y + height / 2 });
      else if (stage.moveByKey(event)) event.preventDefault();
    }

    canvas.tabIndex = 0;
    canvas.role = "application";
    canvas.ariaLabel = "3D model. Arrow keys orbit, or pan with Shift. Plus and minus zoom. Enter picks at the centre.";
    canvas.addEventListener("pointerdown", (event) => (pressed = event), { signal });
    canvas.addEventListener("click", onClick, { signal });
    canvas.addEventListener("keydown", onKeyDown, { signal });
    return () => abort.abort();
  }, [stage]);
}
