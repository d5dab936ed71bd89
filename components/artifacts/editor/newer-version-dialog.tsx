import { useMemo } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { LoadingState, Notice } from "@/components/ui/states";
import { useFetched } from "@/components/viewers/parts/use-fetched";
import { useViewerSource } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { Changes } from "../history/changes";
import { combineEdits } from "./combine-edits";
import { readEditableText } from "./editable-text";

type Props = {
  newest: ArtifactMetadata;
  /** The text that the editor opened with, and what it holds now. */
  base: string;
  mine: string;
  onSave(text: string): void;
  onClose(): void;
};

/** Shown in place of a save that would have undone a newer version's changes. */
export function NewerVersionDialog({ newest, base, mine, onSave, onClose }: Props) {
  const { value: theirs, error } = useFetched(useViewerSource(newest).fileUrl, readEditableText);
  const combined = useMemo(() => theirs && combineEdits(base, mine, theirs.text), [base, mine, theirs]);
  return (
    <Dialog
      title="There is a newer version"
      description={`Version ${newest.version} has these changes, which your text lacks. Nothing has been saved yet.`}
      className="max-w-3xl"
      onClose={onClose}
    >
      {theirs && <Changes before={base} after={theirs.text} />}
      {!theirs && (error ? <Notice>Its text cannot be compared here.</Notice> : <LoadingState />)}
      {theirs && combined === undefined && (
        <Notice tone="warning" className="mt-3">
          You both changed the same passage, so the two cannot be combined for you.
        </Notice>
      )}
      <DialogActions>
        <Button onClick={onClose}>Keep editing</Button>
        <Button onClick={() => onSave(mine)}>Save without them</Button>
        {combined !== undefined && (
          <Button variant="primary" onClick={() => onSave(combined)}>
            Save with both
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
