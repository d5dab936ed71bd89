import "@kitware/vtk.js/Rendering/OpenGL/Actor";
import "@kitware/vtk.js/Rendering/OpenGL/Camera";
import "@kitware/vtk.js/Rendering/OpenGL/PolyDataMapper";
import "@kitware/vtk.js/Rendering/OpenGL/Renderer";
import vtkPlane from "@kitware/vtk.js/Common/DataModel/Plane";
import vtkLight from "@kitware/vtk.js/Rendering/Core/Light";
import vtkRenderer from "@kitware/vtk.js/Rendering/Core/Renderer";
import vtkRenderWindow from "@kitware/vtk.js/Rendering/Core/RenderWindow";
import vtkOpenGLRenderWindow from "@kitware/vtk.js/Rendering/OpenGL/RenderWindow";
import type { CameraPreset } from "@/lib/contract/camera";
import type { MeshSummary, Vector } from "@/lib/contract/mesh";
import type { Drawn } from "@/lib/formats/mesh/drawing";
import { firstPreset } from "@/lib/formats/picture/camera-presets";
import type { Clip } from "@/lib/formats/picture/layer";
import { type Camera, createCamera } from "./camera";
import { bindCameraControls } from "./camera-controls";
import { createLayer } from "./layer";
import { type Picked, pick } from "./pick";

/** What a scene shares with those that stand beside it at the same size. */
type Viewpoint = { camera: Camera; isFitted: boolean; redraws: Set<() => void> };

type SceneOptions = {
  /** That of another scene, which alone decides how the camera is fitted. */
  viewpoint?: Viewpoint;
  summary: MeshSummary;
  isPreview: boolean;
  onPick(picked: Picked | undefined): void;
  onTurn(axes: ReturnType<Camera["axes"]>): void;
  onError(error: unknown): void;
};

function toPlane({ axis, position, flipped }: Clip) {
  const along = (length: number) => [0, 1, 2].map((at) => (at === axis ? length : 0)) as Vector;
  return vtkPlane.newInstance({ origin: along(position), normal: along(flipped ? 1 : -1) });
}

function radiusOf(drawing: Drawn[]): number {
  let farthest = 0.5;
  for (const positions of new Set(drawing.map((drawn) => drawn.positions))) {
    for (let at = 0; at < positions.length; at++) farthest = Math.max(farthest, Math.abs(positions[at]!) || 0);
  }
  return farthest * Math.sqrt(3);
}

/** A vtk.js view that fills `stage`, on a transparent background. It draws only after a change. */
export function createScene(stage: HTMLElement, options: SceneOptions) {
  const { summary, isPreview, onPick, onTurn, onError } = options;
  const view = vtkOpenGLRenderWindow.newInstance({ cursor: "inherit" });
  const canvas = view.getCanvas()!;
  const context = canvas.getContext("webgl2", { preserveDrawingBuffer: false });
  if (!context) throw new Error("This browser has no WebGL 2, which the 3D view needs.");
  const light = vtkLight.newInstance();
  const renderer = vtkRenderer.newInstance();
  const renderWindow = vtkRenderWindow.newInstance();
  renderer.setBackground(0, 0, 0, 0);
  renderer.addLight(light);
  renderWindow.addRenderer(renderer);
  renderWindow.addView(view);
  view.setContainer(stage);
  canvas.className = "size-full";

  const isLeader = !options.viewpoint;
  const viewpoint: Viewpoint = options.viewpoint ?? {
    camera: createCamera(summary, stage),
    isFitted: true,
    redraws: new Set(),
  };
  const { camera, redraws } = viewpoint;
  const layers = new Map<string, ReturnType<typeof createLayer>>();
  let shown: { drawing: Drawn[]; clip?: Clip; radius: number } = { drawing: [], radius: 1 };
  let request = 0;

  function draw() {
    request = 0;
    if (stage.clientWidth === 0 || stage.clientHeight === 0) return;
    view.setSize(Math.round(stage.clientWidth * devicePixelRatio), Math.round(stage.clientHeight * devicePixelRatio));
    camera.applyTo(renderer.getActiveCamera(), shown.radius);
    light.setPosition(...camera.lightDirection());
    try {
      renderWindow.render();
    } catch (error) {
      onError(error);
    }
    onTurn(camera.axes());
  }
  function redraw() {
    request ||= requestAnimationFrame(draw);
  }
  function settle(isFitted: boolean) {
    viewpoint.isFitted = isFitted;
    for (const each of redraws) each();
  }
  function fit(preset?: CameraPreset) {
    if (!isLeader) return redraw();
    if (preset) camera.turnTo(preset);
    camera.fit(shown.drawing);
    settle(true);
  }
  redraws.add(redraw);

  const stop = new AbortController();
  bindCameraControls(stage, {
    camera,
    isPreview,
    isFlat: firstPreset(summary) !== "Isometric",
    onMove: () => settle(false),
    onClick: (x, y) => !isPreview && onPick(pick(shown.drawing, camera, shown.clip, x, y)),
    signal: stop.signal,
  });
  const onLost = () => onError(new Error("The browser ended this 3D view, most likely for lack of graphics memory."));
  canvas.addEventListener("webglcontextlost", onLost, { signal: stop.signal });
  const resizing = new ResizeObserver(() => (viewpoint.isFitted ? fit() : redraw()));
  resizing.observe(stage);
  if (isLeader) camera.turnTo(firstPreset(summary));
  const directions = () => camera.pose().slice(0, 6);
  const firstDirections = directions().join();

  return {
    viewpoint,
    fit,
    pose() {
      // A fitted camera keeps only its directions, so that it fits another screen too.
      if (!viewpoint.isFitted) return camera.pose();
      return directions().join() === firstDirections ? undefined : directions();
    },
    takePose(numbers: number[]) {
      camera.takePose(numbers);
      if (numbers[9]! > 0) settle(false);
      else fit();
    },
    watchCamera(listener: () => void) {
      redraws.add(listener);
      return () => void redraws.delete(listener);
    },
    show(drawing: Drawn[], clip: Clip | undefined) {
      const isFirst = layers.size === 0;
      const plane = clip && toPlane(clip);
      shown = { drawing, clip, radius: radiusOf(drawing) };
      for (const { actor } of layers.values()) actor.setVisibility(false);
      for (const drawn of drawing) {
        const layer = layers.get(drawn.key) ?? createLayer(drawn);
        if (!layers.has(drawn.key)) renderer.addActor(layer.actor);
        layers.set(drawn.key, layer);
        layer.update(drawn, plane);
        layer.actor.setVisibility(true);
      }
      if (isFirst && viewpoint.isFitted) fit();
      redraw();
    },
    /** The canvas holds its picture only until the browser next paints, so copy it at once. */
    snapshot() {
      cancelAnimationFrame(request);
      draw();
      return canvas;
    },
    dispose() {
      cancelAnimationFrame(request);
      redraws.delete(redraw);
      stop.abort();
      resizing.disconnect();
      view.delete();
      renderWindow.delete();
      // vtk.js leaves the context to the garbage collector, and a page may hold only a few.
      context.getExtension("WEBGL_lose_context")?.loseContext();
    },
  };
}

export type Scene = ReturnType<typeof createScene>;
