import { FileDrop } from "@/components/ui/file-drop";
import { MAX_ATTACHMENTS, type Place } from "./draft";
import { useAddFiles } from "./use-add-files";

export function DropZone({ place }: { place: Place }) {
  const addFiles = useAddFiles(place);
  return addFiles && <FileDrop title="Drop to attach" maxFiles={MAX_ATTACHMENTS} onFiles={addFiles} />;
}
