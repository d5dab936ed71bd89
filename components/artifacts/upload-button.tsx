import { Upload } from "lucide-react";
import { type ComponentProps, useRef } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { FileDrop } from "@/components/ui/file-drop";
import { errorMessage } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { type UploadOptions, uploadFile } from "@/lib/client/upload-file";
import { useAction } from "@/lib/client/use-action";
import { useAccount } from "@/lib/client/use-api";

type Place = Pick<UploadOptions, "projectId" | "replaces">;

/** Progress is a toast, so it stays in sight when the person moves to another page. */
async function uploadWithToast(file: File, place: Place) {
  const stop = new AbortController();
  const id = toast.loading(`Uploading ${file.name}`, { cancel: { label: "Cancel", onClick: () => stop.abort() } });
  const onProgress = (fraction: number) =>
    toast.loading(`Uploading ${file.name}: ${Math.floor(fraction * 100)}%`, { id });
  try {
    const uploaded = await uploadFile(file, { ...place, signal: stop.signal, onProgress });
    await refreshArtifacts();
    toast.success(`Uploaded ${uploaded.fileName}`, { id, cancel: undefined });
    return uploaded;
  } catch (error) {
    if (stop.signal.aborted) toast.dismiss(id);
    else toast.error(`${file.name}: ${errorMessage(error)}`, { id, cancel: undefined });
    return undefined;
  }
}

type Props = Place & Pick<ComponentProps<typeof Button>, "size"> & { label?: string; onUploaded?(id: string): void };

/** Unless it adds a version, it also takes the files that are dropped on its page. */
export function UploadButton({ label = "Upload", size, onUploaded, ...place }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const account = useAccount();
  const upload = useAction(async (files: File[]) => {
    for (const file of files) {
      const uploaded = await uploadWithToast(file, place);
      if (uploaded) onUploaded?.(uploaded.id);
    }
  });
  if (!account?.artifactsEnabled) return null;
  return (
    <>
      <Button size={size} busy={upload.busy} onClick={() => picker.current?.click()}>
        {!upload.busy && <Upload className={size && "size-3"} />}
        {label}
      </Button>
      {!place.replaces && <FileDrop title="Drop to upload" onFiles={upload.run} />}
      <input
        ref={picker}
        type="file"
        hidden
        multiple={!place.replaces}
        onChange={({ target }) => {
          upload.run([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </>
  );
}
