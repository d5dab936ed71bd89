export const cameraPresets = ["Isometric", "Top", "Bottom", "Front", "Back", "Left", "Right"] as const;
export type CameraPreset = (typeof cameraPresets)[number];

/** A cut across an axis, as `render_view` takes it. `at` is a coordinate; by default the middle. */
export type CutRequest = { axis: "x" | "y" | "z"; at?: number; flip?: boolean };
