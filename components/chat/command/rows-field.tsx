import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { formatCount } from "@/lib/client/format";
import { choicesOfRows } from "./file-choices";
import { formatPastedRows, parsePastedRows } from "./pasted-rows";
import type { FieldProps } from "./schema-inputs";

function describeRows(rows: unknown) {
  if (!Array.isArray(rows)) return "Copy cells from a spreadsheet, with their headings, and paste them here.";
  const count = rows.length - Number(Array.isArray(rows[0]));
  return `${formatCount(count, "row")} under ${choicesOfRows(rows).columns?.slice(0, 12).join(" · ")}`;
}

export function RowsField({ label, required, value, onChange }: FieldProps) {
  return (
    <Field label={label} hint={describeRows(value)}>
      <Textarea
        required={required}
        wrap="off"
        spellCheck={false}
        className="max-h-48 font-mono text-xs [tab-size:16]"
        placeholder={"Month\tRevenue\nJanuary\t1200\nFebruary\t1350"}
        defaultValue={formatPastedRows(value)}
        onChange={({ target }) => onChange(target.value.trim() ? parsePastedRows(target.value) : undefined)}
      />
    </Field>
  );
}
