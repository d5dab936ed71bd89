import { describeArtifact } from "@/components/artifacts/describe-artifact";
import { cn } from "@/components/ui/cn";
import { FileButton, FileCheckbox, FileFate, type FileListProps, FilePassage } from "./file-parts";
import { FileThumbnail } from "./file-thumbnail";

export function FileGrid({ files, ...list }: FileListProps) {
  const { selection } = list;
  return (
    <ul aria-label="Files" className="grid grid-cols-2 gap-3 sm:grid-cols-[repeat(auto-fill,minmax(11.5rem,1fr))]">
      {files.map((file) => (
        <li
          key={file.id}
          className={cn(
            "card group relative min-w-0 overflow-hidden transition-shadow hover:shadow-raised",
            selection.has(file.id) && "border-accent ring-1 ring-accent",
          )}
        >
          <FileButton file={file} {...list} className="block w-full rounded-xl text-left -outline-offset-2">
            <FileThumbnail file={file} />
            <span className="grid grid-cols-1 gap-0.5 border-t px-3 py-2.5 text-xs">
              <span className="truncate font-medium text-[0.8125rem]">{file.fileName}</span>
              <span className="truncate text-muted">{describeArtifact(file)}</span>
              <FileFate file={file} />
              <FilePassage file={file} className="mt-1 line-clamp-4" />
            </span>
          </FileButton>
          <FileCheckbox
            file={file}
            {...list}
            className={cn(
              "absolute top-0 left-0 px-2.5 py-2 focus-within:opacity-100 group-hover:opacity-100",
              selection.chosen.length === 0 && "pointer-fine:opacity-0",
            )}
          />
        </li>
      ))}
    </ul>
  );
}
