import { NotesBanner } from "../parts/notes-banner";
import { StageProgress, ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { AttachmentList } from "./attachment-list";
import { ReadingText } from "./reading-text";
import { useReading } from "./use-reading";

/** ODT, RTF, EPUB and e-mail, as flowing text. */
export default function DocumentViewer({ artifact, mode, source, actions, onError }: ViewerProps) {
  const isPreview = mode === "preview";
  const { reading } = useReading(source, { limit: isPreview ? 1 : undefined, onError });
  const { attachments = [] } = reading ?? {};
  return (
    <ViewerLayout
      toolbar={<NotesBanner notes={reading?.notes} />}
      footer={attachments.length > 0 && <AttachmentList attachments={attachments} source={source} actions={actions} />}
    >
      {reading ? (
        <ReadingText reading={reading} source={source} fileName={artifact.fileName} isPreview={isPreview} />
      ) : (
        <StageProgress label="Opening the document" />
      )}
    </ViewerLayout>
  );
}
