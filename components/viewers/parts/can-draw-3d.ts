let hasWebGl: boolean | undefined;

/** Whether this browser has WebGL 2, which is often switched off on remote desktops. */
export function canDraw3d(): boolean {
  if (hasWebGl === undefined) {
    const context = document.createElement("canvas").getContext("webgl2");
    hasWebGl = context !== null;
    context?.getExtension("WEBGL_lose_context")?.loseContext();
  }
  return hasWebGl;
}
