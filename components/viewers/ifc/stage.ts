import {
  Box3,
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { CameraPreset } from "@/lib/contract/camera";
import type { Posable } from "../parts/use-kept-camera";

/** Where the camera stands. Fragments are Y-up: the file's Z is this Y, and its Y is this -Z. */
const directions: Record<CameraPreset, [number, number, number]> = {
  Isometric: [1, 0.75, 1.15],
  Top: [0, 1, 1e-4],
  Bottom: [0, -1, 1e-4],
  Front: [0, 0, 1],
  Back: [0, 0, -1],
  Left: [-1, 0, 0],
  Right: [1, 0, 0],
};

const FIT_MARGIN = 1.12;
const KEY_ANGLE = Math.PI / 24;
const KEY_PIXELS = 40;

/** A WebGL canvas in `holder` with an orbiting camera. It draws only when something has changed. */
export class Stage implements Posable {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(35);
  readonly renderer: WebGLRenderer;
  readonly controls: OrbitControls;
  /** Everything that may be drawn, which keeps the near and far planes tight. */
  readonly extent = new Box3();
  onDrawn?: () => void;
  private readonly resizes: ResizeObserver;
  private frame = 0;
  /** The box that fills the view, until the person moves the camera. */
  private fitted?: Box3;

  constructor(holder: HTMLElement, { isPreview }: { isPreview: boolean }) {
    this.renderer = createRenderer();
    const canvas = this.renderer.domElement;
    canvas.className = "absolute inset-0 size-full -outline-offset-2";
    canvas.role = "img";
    canvas.ariaLabel = "3D model";
    holder.prepend(canvas);

    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.enableZoom = !isPreview;
    this.controls.zoomToCursor = true;
    this.controls.addEventListener("change", () => this.redraw());
    // A click starts and ends a gesture too, without moving anything.
    const unfit = () => (this.fitted = undefined);
    this.controls.addEventListener("start", () => this.controls.addEventListener("change", unfit));
    this.controls.addEventListener("end", () => this.controls.removeEventListener("change", unfit));
    if (isPreview) canvas.style.touchAction = "pan-y";

    const lamp = new DirectionalLight(0xffffff, 1.4);
    lamp.position.set(-0.6, 0.9, 1);
    this.camera.add(lamp, lamp.target);
    this.scene.add(this.camera, new HemisphereLight(0xffffff, 0x8d8778, 1.55));

    this.resizes = new ResizeObserver(() => this.resize(holder));
    this.resizes.observe(holder);
    this.resize(holder);
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { center, radius } = this.extent.getBoundingSphere(new Sphere());
    const distance = this.camera.position.distanceTo(center);
    this.camera.far = Math.max(1, distance + radius * 1.1);
    this.camera.near = Math.max(distance - radius * 1.1, this.controls.getDistance() / 200, 0.005);
    this.camera.updateProjectionMatrix();
    this.renderer.render(this.scene, this.camera);
    this.onDrawn?.();
  }

  /** Fills the view with `box`, from a preset's side or from where the camera now looks. */
  fit(box: Box3, preset?: CameraPreset) {
    if (box.isEmpty()) return;
    const { camera, controls } = this;
    const back = preset
      ? new Vector3(...directions[preset]).normalize()
      : camera.getWorldDirection(new Vector3()).negate();
    const right = new Vector3().crossVectors(camera.up, back).normalize();
    const up = new Vector3().crossVectors(back, right);
    const slope = Math.tan(MathUtils.degToRad(camera.fov / 2)) / FIT_MARGIN;
    const half = box.getSize(new Vector3()).divideScalar(2);

    let distance = 0.1;
    for (let corner = 0; corner < 8; corner++) {
      const offset = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1).multiply(half);
      const reach = Math.max(Math.abs(offset.dot(right)) / camera.aspect, Math.abs(offset.dot(up)));
      distance = Math.max(distance, offset.dot(back) + reach / slope);
    }
    box.getCenter(controls.target);
    camera.position.copy(controls.target).addScaledVector(back, distance);
    controls.update();
    this.fitted = box;
    this.redraw();
  }

  /** Where the camera stands from its target. A fitted one leaves out the target, so that it fits another screen too. */
  pose() {
    const offset = this.camera.position.clone().sub(this.controls.target);
    if (!this.fitted) return [...offset.toArray(), ...this.controls.target.toArray()];
    return offset.angleTo(new Vector3(...directions.Isometric)) < 1e-4 ? undefined : offset.toArray();
  }

  takePose(numbers: number[]) {
    const offset = new Vector3().fromArray(numbers);
    if (!(offset.length() > 0)) return;
    if (numbers.length === 6) {
      this.controls.target.fromArray(numbers, 3);
      this.fitted = undefined;
    }
    this.camera.position.addVectors(this.controls.target, offset);
    this.controls.update();
    if (this.fitted) this.fit(this.fitted);
  }

  watchCamera(listener: () => void) {
    this.controls.addEventListener("change", listener);
    return () => this.controls.removeEventListener("change", listener);
  }

  /** Arrows orbit, or pan with Shift; plus and minus zoom. Says whether the key was one of these. */
  moveByKey({ key, shiftKey }: { key: string; shiftKey: boolean }): boolean {
    const x = Number(key === "ArrowLeft") - Number(key === "ArrowRight");
    const y = Number(key === "ArrowUp") - Number(key === "ArrowDown");
    if (key === "+" || key === "=") this.controls.dollyIn(0.85);
    else if (key === "-") this.controls.dollyOut(0.85);
    else if (x === 0 && y === 0) return false;
    else if (shiftKey) this.controls.pan(x * KEY_PIXELS, y * KEY_PIXELS);
    else if (x !== 0) this.controls.rotateLeft(x * KEY_ANGLE);
    else this.controls.rotateUp(y * KEY_ANGLE);
    this.fitted = undefined;
    return true;
  }

  /** In CSS pixels from the canvas's corner; undefined behind the camera. */
  project(point: Vector3): { x: number; y: number } | undefined {
    if (point.clone().applyMatrix4(this.camera.matrixWorldInverse).z >= 0) return undefined;
    const { x, y } = point.clone().project(this.camera);
    const { clientWidth, clientHeight } = this.renderer.domElement;
    return { x: ((x + 1) / 2) * clientWidth, y: ((1 - y) / 2) * clientHeight };
  }

  dispose() {
    cancelAnimationFrame(this.frame);
    // A frame that seems pending keeps any late caller from asking for another.
    this.frame = -1;
    this.resizes.disconnect();
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
    this.renderer.domElement.remove();
  }

  private resize({ clientWidth, clientHeight }: HTMLElement) {
    if (clientWidth === 0 || clientHeight === 0) return;
    this.renderer.setPixelRatio(Math.min(2, devicePixelRatio));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    if (this.fitted) this.fit(this.fitted);
    this.draw();
  }
}

function createRenderer() {
  try {
    // Kept, so that the browser's own "Save image" and printing get the picture too.
    return new WebGLRenderer({ antialias: true, alpha: true, preserveDrawingBuffer: true });
  } catch (cause) {
    throw new Error("This browser cannot draw 3D models: WebGL 2 is unavailable or switched off.", { cause });
  }
}
