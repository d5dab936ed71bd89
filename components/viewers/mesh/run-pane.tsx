import type { ReactNode } from "react";
import { Spinner } from "@/components/ui/spinner";
import { errorMessage } from "@/lib/client/api";
import type { Range } from "@/lib/contract/mesh";
import { StageCard } from "../parts/viewer-layout";
import { MeshStage } from "./mesh-stage";
import type { Picked } from "./pick";
import type { Scene } from "./scene";
import { useDrawing } from "./use-drawing";
import type { Pane } from "./use-mesh-view";

type RunPaneProps = {
  pane: Pane;
  range?: Range;
  /** Says which run this is, where two are compared. */
  heading?: string;
  isPreview: boolean;
  isBusy?: boolean;
  /** The scene whose camera this one shares. */
  leader?: Scene;
  onScene(scene: Scene | undefined): void;
  onPick(picked: Picked | undefined): void;
  onError(error: unknown): void;
  children?: ReactNode;
};

/** One run on a stage, with what there is to say about it. */
export function RunPane({ pane, range, heading, isBusy, children, ...stage }: RunPaneProps) {
  const { run, settings, frame, probe, failed } = pane;
  const { summary, kinds } = run.surface;
  const drawing = useDrawing({ surface: run.surface, settings, frame, range, probe });
  const notes = [summary.piece, ...(frame?.notes ?? []), kinds.length === 0 && "This file has no geometry to draw."];
  return (
    <div className="relative min-h-0 min-w-0 flex-1 overflow-hidden bg-sunken">
      <MeshStage
        label={`3D view of ${run.fileName}`}
        {...{ ...stage, summary, drawing }}
        isBusy={pane.isBusy || Boolean(isBusy)}
        clip={frame?.clip}
      />
      {(pane.isBusy || isBusy) && (
        <Spinner className="absolute right-2 bottom-18 starting:opacity-0 transition-opacity delay-300" />
      )}
      {(failed || heading || notes.some(Boolean)) && (
        <StageCard corner="top-left" role={failed ? "alert" : "note"} className="wrap-anywhere w-fit max-w-64">
          {heading && <p className="font-medium">{heading}</p>}
          {failed ? errorMessage(failed.error) : notes.filter(Boolean).join(" ")}{" "}
          {failed && (
            <button type="button" className="link" onClick={failed.retry}>
              Try again
            </button>
          )}
        </StageCard>
      )}
      {children}
    </div>
  );
}
