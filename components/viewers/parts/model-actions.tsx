import { Box, Camera, MessageSquarePlus } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { useAction } from "@/lib/client/use-action";
import { type CameraPreset, cameraPresets } from "@/lib/contract/camera";
import type { ViewerProps } from "../viewer";
import { baseName, canvasToPng, downloadFile } from "./export-file";
import { ToolbarButton } from "./toolbar";

export function CameraMenu({ onSelect }: { onSelect(preset: CameraPreset): void }) {
  return (
    <Menu align="start" trigger={<ToolbarButton icon={Box} label="Camera" />}>
      {cameraPresets.map((preset) => (
        <MenuItem key={preset} onSelect={() => onSelect(preset)}>
          {preset}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** The local time as `2025-03-01-142501`, which tells one saved view from the next. */
const timeStamp = () => new Date().toLocaleString("sv").replace(" ", "-").replaceAll(":", "");

type SaveViewProps = Pick<ViewerProps, "artifact" | "actions"> & {
  /** Draws what is on the stage, with its background and labels. */
  capture(): HTMLCanvasElement | Promise<HTMLCanvasElement>;
};

/** Where no artifact can be made, as on a share page, the picture is downloaded instead. */
export function SaveViewButton({ artifact, actions, capture }: SaveViewProps) {
  const { run, busy } = useAction(async () => {
    const file = await canvasToPng(await capture(), `${baseName(artifact.fileName)}-${timeStamp()}-view.png`);
    await (actions.saveDerived ?? downloadFile)(file);
  });
  return (
    <Button variant="ghost" size="sm" busy={busy} onClick={() => run()}>
      {!busy && <Camera />}
      Save view
    </Button>
  );
}

/** `text` says what was picked, in terms that `inspect_artifact` takes. */
export function AskButton({ actions, text }: Pick<ViewerProps, "actions"> & { text: string }) {
  if (!actions.ask) return null;
  return (
    <Button size="sm" onClick={() => actions.ask?.(text)}>
      <MessageSquarePlus />
      Ask about this
    </Button>
  );
}
