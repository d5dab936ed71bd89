import type vtkCamera from "@kitware/vtk.js/Rendering/Core/Camera";
import { Quaternion } from "three/src/math/Quaternion.js";
import { Vector3 } from "three/src/math/Vector3.js";
import type { CameraPreset } from "@/lib/contract/camera";
import type { MeshSummary } from "@/lib/contract/mesh";
import type { Drawn } from "@/lib/formats/mesh/drawing";
import { isYUp, orientationOf } from "@/lib/formats/picture/camera-presets";
import { LIGHT } from "@/lib/formats/picture/layer";

const MARGIN = 1.18;
const RADIANS_PER_PIXEL = 0.008;

/** A parallel projection, as engineers expect. Screen positions are CSS pixels from the stage's centre, y up. */
export function createCamera(summary: MeshSummary, stage: HTMLElement) {
  const focus = new Vector3();
  const [right, up, back] = [new Vector3(), new Vector3(), new Vector3()];
  /** Half of the stage's shorter side, in the model's units, so that a resized stage still holds the model. */
  let reach = 1;
  const pixelSize = () => (2 * reach) / Math.max(1, Math.min(stage.clientWidth, stage.clientHeight));

  function pan(x: number, y: number) {
    focus.addScaledVector(right, -x * pixelSize()).addScaledVector(up, -y * pixelSize());
  }

  /** Three numbers for each point: x and y on the screen, and nearness. */
  function project(positions: Float32Array): Float32Array {
    const projected = new Float32Array(positions.length);
    const point = new Vector3();
    const scale = 1 / pixelSize();
    for (let at = 0; at < positions.length; at += 3) {
      point.fromArray(positions, at).sub(focus).multiplyScalar(scale);
      projected[at] = point.dot(right);
      projected[at + 1] = point.dot(up);
      projected[at + 2] = point.dot(back);
    }
    return projected;
  }

  return {
    pan,
    project,
    /** The directions of the model's x, y and z on the screen. */
    axes: () => [0, 1, 2].map((axis) => [right.getComponent(axis), up.getComponent(axis)] as const),
    lightDirection: () => back.clone().addScaledVector(up, LIGHT[1]).addScaledVector(right, LIGHT[0]).toArray(),
    turnTo(preset: CameraPreset) {
      const turned = orientationOf(preset, isYUp(summary));
      right.copy(turned.right);
      up.copy(turned.up);
      back.copy(turned.back);
    },
    /** Its directions, and then where it looks and how much it sees. */
    pose: () => [...back.toArray(), ...up.toArray(), ...focus.toArray(), reach],
    /** Takes a pose, or only its first six numbers. */
    takePose(numbers: number[]) {
      const towards = new Vector3().fromArray(numbers).normalize();
      const across = new Vector3().fromArray(numbers, 3).cross(towards).normalize();
      if (!(across.length() > 0.5)) return;
      up.crossVectors(back.copy(towards), right.copy(across));
      if (!(numbers[9]! > 0)) return;
      focus.fromArray(numbers, 6);
      reach = numbers[9]!;
    },
    orbit(x: number, y: number) {
      const axis = right.clone().multiplyScalar(y).addScaledVector(up, -x).normalize();
      const turn = new Quaternion().setFromAxisAngle(axis, Math.hypot(x, y) * RADIANS_PER_PIXEL);
      for (const vector of [right, up, back]) vector.applyQuaternion(turn).normalize();
    },
    /** Keeps what is at (x, y) in its place. */
    zoom(factor: number, x = 0, y = 0) {
      pan(-x, -y);
      reach = Math.min(1e4, Math.max(1e-5, reach / factor));
      pan(x, y);
    },
    fit(drawing: Drawn[]) {
      const [low, high] = [new Vector3().setScalar(Infinity), new Vector3().setScalar(-Infinity)];
      const point = new Vector3();
      for (const { positions, primitives } of drawing.filter((drawn) => drawn.body)) {
        const projected = project(positions);
        for (let at = 0; at < primitives.cells.length; at++) {
          if (at % (primitives.size + 1) === 0) continue;
          low.min(point.fromArray(projected, 3 * primitives.cells[at]!));
          high.max(point);
        }
      }
      if (low.x > high.x) return;
      focus.addScaledVector(back, ((low.z + high.z) / 2) * pixelSize());
      pan(-(low.x + high.x) / 2, -(low.y + high.y) / 2);
      reach *= MARGIN * Math.max((high.x - low.x) / stage.clientWidth, (high.y - low.y) / stage.clientHeight) || 1;
    },
    /** `radius` is that of a ball about the origin that holds everything drawn. */
    applyTo(camera: vtkCamera, radius: number) {
      const depth = radius + focus.length();
      camera.setParallelProjection(true);
      camera.setParallelScale((pixelSize() * stage.clientHeight) / 2);
      camera.setFocalPoint(...focus.toArray());
      camera.setPosition(
        ...focus
          .clone()
          .addScaledVector(back, 3 * depth)
          .toArray(),
      );
      camera.setViewUp(up.toArray());
      camera.setClippingRange(depth, 5 * depth);
    },
  };
}

export type Camera = ReturnType<typeof createCamera>;
