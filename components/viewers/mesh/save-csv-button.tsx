import { Download } from "lucide-react";
import Papa from "papaparse";
import { Button } from "@/components/ui/button";
import { baseName, downloadFile } from "../parts/export-file";
import type { ViewerProps } from "../viewer";

type Props = Pick<ViewerProps, "artifact"> & { label: string; fields: string[]; rows?: unknown[][] };

/** Downloads a plot's numbers. It is disabled until there are `rows`. */
export function SaveCsvButton({ artifact, label, fields, rows }: Props) {
  function save() {
    const text = Papa.unparse({ fields, data: rows ?? [] }, { escapeFormulae: true });
    downloadFile(new File([text], `${baseName(artifact.fileName)} ${label}.csv`, { type: "text/csv" }));
  }
  return (
    <Button variant="ghost" size="sm" disabled={!rows} onClick={save}>
      <Download />
      Save CSV
    </Button>
  );
}
