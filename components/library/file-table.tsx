import { ArtifactIcon } from "@/components/artifacts/artifact-icon";
import { describeArtifact } from "@/components/artifacts/describe-artifact";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { Table } from "@/components/ui/table";
import { formatDate } from "@/lib/client/format";
import { FileButton, FileCheckbox, FileFate, type FileListProps, FilePassage } from "./file-parts";

export function FileTable({ files, ...list }: FileListProps) {
  const { selection } = list;
  return (
    <Table label="Files">
      <thead>
        <tr>
          <th className="pr-0">
            <Checkbox
              aria-label="Select all"
              checked={selection.isAll}
              onChange={() => (selection.isAll ? selection.set([]) : selection.selectAll())}
            />
          </th>
          <th className="w-full">Name</th>
          <th className="max-sm:hidden">Type and size</th>
          <th className="max-lg:hidden">Added</th>
          <th>Retention</th>
        </tr>
      </thead>
      <tbody>
        {files.map((file) => (
          <tr key={file.id} className={selection.has(file.id) ? "bg-accent-soft/50" : "hover:bg-sunken"}>
            <td className="pr-0">
              <FileCheckbox file={file} {...list} />
            </td>
            <td className="max-w-0 py-1.5">
              <FileButton file={file} {...list} className="flex w-full items-center gap-2.5 rounded-lg text-left">
                <ArtifactIcon artifact={file} className="size-8 max-sm:hidden" />
                <span className="grid min-w-0 grid-cols-1">
                  <span className="truncate font-medium">{file.fileName}</span>
                  <FilePassage file={file} className="line-clamp-2" />
                </span>
                {file.tags.slice(0, 3).map((tag) => (
                  <Badge key={tag} className="block max-w-28 shrink-0 truncate max-xl:hidden">
                    {tag}
                  </Badge>
                ))}
              </FileButton>
            </td>
            <td className="whitespace-nowrap text-muted max-sm:hidden">{describeArtifact(file)}</td>
            <td className="whitespace-nowrap text-muted max-lg:hidden">{formatDate(file.createdAt)}</td>
            <td className="text-xs">
              <FileFate file={file} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
