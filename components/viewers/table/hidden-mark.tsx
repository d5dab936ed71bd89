import { EyeOff } from "lucide-react";

/** Beside a sheet, row or column that the workbook hides. */
export function HiddenMark() {
  return (
    <span
      role="img"
      aria-label="hidden in the workbook"
      title="Hidden in the workbook"
      className="inline-flex align-middle text-muted"
    >
      <EyeOff className="size-3" />
    </span>
  );
}
