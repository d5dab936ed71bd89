import { Eye } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { ErrorState, LoadingState, Notice } from "@/components/ui/states";
import { Toolbar, ToolbarButton, ToolbarStatus } from "@/components/viewers/parts/toolbar";
import { useFetched } from "@/components/viewers/parts/use-fetched";
import { api } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { uploadFile } from "@/lib/client/upload-file";
import { useAction } from "@/lib/client/use-action";
import { useViewerHost, useViewerSource } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { languageOf } from "@/lib/contract/code-languages";
import { useOpenArtifact } from "../use-viewer-actions";
import { DraftPreview } from "./draft-preview";
import { draftOf, keepDraft } from "./drafts";
import type { EditFormat } from "./edit-format";
import { type EditableText, readEditableText } from "./editable-text";
import { NewerVersionDialog } from "./newer-version-dialog";
import { SourceEditor } from "./source-editor";

/** The saved type keeps the next version in the same viewer, where only its metadata or an inline body chose that. */
const FORMATS: Record<EditFormat, { language?: string; contentType?: string }> = {
  markdown: { language: "markdown", contentType: "text/markdown" },
  mermaid: { contentType: "text/vnd.mermaid" },
  json: { language: "json", contentType: "application/json" },
  html: { language: "xml" },
  svg: { language: "xml" },
  text: {},
};

type Props = { artifact: ArtifactMetadata; format: EditFormat; onClose(): void };

/** Edits a text artifact beside a live preview. Saving makes its next version, and opens that. */
export default function ArtifactEditor(props: Props) {
  const { value: file, error } = useFetched(useViewerSource(props.artifact).fileUrl, readEditableText);
  if (file) return <OpenEditor {...props} file={file} />;
  if (!error) return <LoadingState />;
  return (
    <ErrorState
      error={error}
      action={
        <Button size="sm" onClick={props.onClose}>
          Back
        </Button>
      }
    />
  );
}

function OpenEditor({ artifact, format, file, onClose }: Props & { file: EditableText }) {
  const { language = languageOf(artifact.fileName), contentType = artifact.contentType } = FORMATS[format];
  const { conversationId } = useViewerHost();
  const open = useOpenArtifact();
  const [text, setText] = useState(draftOf(artifact.id) ?? file.text);
  const [showsPreview, setShowsPreview] = useState(true);
  const [isDiscarding, setIsDiscarding] = useState(false);
  const [newest, setNewest] = useState<ArtifactMetadata>();
  const isChanged = text !== file.text;

  function change(next: string) {
    setText(next);
    keepDraft(artifact.id, next === file.text ? undefined : next);
  }

  function close() {
    keepDraft(artifact.id);
    onClose();
  }

  const save = useAction(
    async (content: string, { id }: ArtifactMetadata) => {
      setNewest(undefined);
      const edited = new File([file.encode(content)], artifact.fileName, { type: contentType });
      const place = { replaces: id, derivedFrom: id, conversationId, ifNewest: true };
      const saved = await uploadFile(edited, place).catch(async (error) => {
        if (error.code !== "conflict") throw error;
        const { versions } = await api("GET /api/artifacts/{id}/versions", { params: { id } });
        setNewest(versions.find(({ state }) => state === "ready"));
      });
      if (!saved) return;
      toast.success(saved.version > 1 ? `Saved as version ${saved.version}` : "Saved as a private copy");
      close();
      open(saved.id);
      await refreshArtifacts();
    },
    { inline: true },
  );

  function onKeyDown(event: KeyboardEvent) {
    // Escape readies Tab to leave the text, and must not close the panel.
    if (event.key === "Escape") event.stopPropagation();
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (isChanged && !save.busy) save.run(text, artifact);
  }

  return (
    <section aria-label="Editor" onKeyDown={onKeyDown} className="@container flex size-full flex-col">
      <Toolbar label="Editing tools">
        {format !== "text" && (
          <ToolbarButton
            icon={Eye}
            label="Show preview"
            aria-pressed={showsPreview}
            onClick={() => setShowsPreview(!showsPreview)}
          />
        )}
        <ToolbarStatus>{isChanged ? "Unsaved changes" : "Saving makes a new version"}</ToolbarStatus>
        <Button size="sm" variant="ghost" onClick={isChanged ? () => setIsDiscarding(true) : close}>
          Cancel
        </Button>
        <Button
          size="sm"
          variant="primary"
          className="ml-1"
          disabled={!isChanged}
          busy={save.busy}
          onClick={() => save.run(text, artifact)}
        >
          Save
        </Button>
      </Toolbar>
      {save.error && (
        <Notice tone="danger" className="m-2">
          {save.error}
        </Notice>
      )}
      <div inert={save.busy} className="flex min-h-0 flex-1 @2xl:flex-row flex-col">
        <SourceEditor label={`Text of ${artifact.fileName}`} initialText={text} language={language} onChange={change} />
        {format !== "text" && showsPreview && (
          <div className="relative min-h-0 min-w-0 flex-1 border-t @2xl:border-t-0 @2xl:border-l">
            <DraftPreview format={format} text={text} />
          </div>
        )}
      </div>
      {newest && (
        <NewerVersionDialog
          newest={newest}
          base={file.text}
          mine={text}
          onSave={(content) => save.run(content, newest)}
          onClose={() => setNewest(undefined)}
        />
      )}
      {isDiscarding && (
        <ConfirmDialog
          title="Discard your changes?"
          description={`${artifact.fileName} stays as it was.`}
          confirmLabel="Discard"
          onConfirm={close}
          onClose={() => setIsDiscarding(false)}
        />
      )}
    </section>
  );
}
