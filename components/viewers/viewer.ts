import type { ComponentType } from "react";
import type { ViewerSource } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { Reading } from "@/lib/contract/reading";

/** Each is absent where it cannot be done, as on a share page. */
export type ViewerActions = {
  /** Stores a new artifact derived from this one, adds it to the conversation and tells the person. */
  saveDerived?(file: File): Promise<void>;
  /** Puts `text` in the composer, with this artifact attached. */
  ask?(text: string): void;
};

export type ViewerProps = {
  artifact: ArtifactMetadata;
  /** `preview` is the compact form in a message, and leaves the wheel to the page. `full` fills its parent. */
  mode: "preview" | "full";
  source: ViewerSource;
  actions: ViewerActions;
  /** Settles what the file leaves open. The viewer then starts over. */
  onReading?(changes: Reading): void;
  /** Replaces the viewer with the error's message and the download. */
  onError(error: unknown): void;
};

/** The frame mounts a viewer only while it is in view, so unmounting must free its WebGL context and workers. */
export type Viewer = {
  name: string;
  /** Pure and cheap: it is in the page's first bundle. */
  accepts(artifact: ArtifactMetadata): boolean;
  load(): Promise<ComponentType<ViewerProps>>;
  /** `fixed`: the frame gives a box to fill. `content`: as tall as it needs, to a limit. `none`: only the card. */
  preview: "fixed" | "content" | "none";
  /** A `fixed` preview shows the file's thumbnail until it has loaded. */
  hasPoster?: boolean;
  /** A `content` preview that stays mounted once seen, so that scrolling does not stop its sound. */
  keepsPlaying?: boolean;
};
