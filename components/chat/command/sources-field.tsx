import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { ArtifactPicker } from "./artifact-picker";
import { Fieldset } from "./fieldset";
import { useFormFiles } from "./form-files";
import type { FieldProps } from "./schema-inputs";
import { type Source, withSource } from "./starting-values";
import { useOverview } from "./use-overview";

const inSql = (name: string) => (/^[a-z_]\w*$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`);

function SourceRow({ source, onChange }: { source: Source; onChange(source: Source): void }) {
  const file = useFormFiles().find(source.artifactId);
  const { data, isLoading } = useOverview(file, true);
  const tables = data?.tables ?? [];
  const table = tables.find(({ name }) => name === source.table) ?? tables[0];
  const columns = table?.columns.map(({ name }) => name) ?? data?.header ?? [];
  return (
    <div className="grid gap-2 rounded-xl border bg-canvas p-3">
      <div className="wrap-anywhere grid auto-cols-fr items-end gap-2 sm:grid-flow-col">
        <Field label={`${file?.fileName ?? "This file"} is called`}>
          <Input
            required
            className="font-mono text-xs"
            value={source.as}
            onChange={({ target }) => onChange({ ...source, as: target.value })}
          />
        </Field>
        {tables.length > 1 && (
          <Field label="Sheet or table">
            <Select value={table?.name} onChange={({ target }) => onChange({ ...source, table: target.value })}>
              {tables.map(({ name }) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </Select>
          </Field>
        )}
        {data?.format === "exodus" && (
          <Field label="Time step, from 0">
            <Input
              type="number"
              min={0}
              placeholder="The last"
              value={source.step ?? ""}
              onChange={({ target }) => onChange({ ...source, step: target.value ? Number(target.value) : undefined })}
            />
          </Field>
        )}
      </div>
      <p className="wrap-anywhere font-mono text-muted text-xs">
        {isLoading ? "Reading the file…" : columns.map(inSql).join(", ")}
        {table?.moreColumns && ` and ${table.moreColumns} more`}
      </p>
    </div>
  );
}

/** The files of a query, each with its name in the SQL and its columns to write the SQL by. */
export function SourcesField({ field, label, value, onChange }: FieldProps) {
  const sources = (value ?? []) as Source[];
  const ids = sources.map(({ artifactId }) => artifactId);
  return (
    <Fieldset label={label}>
      <ArtifactPicker
        multiple
        required={false}
        accepts={field.accepts}
        ids={ids}
        onChange={(next, added) =>
          onChange(
            added.reduce(
              withSource,
              sources.filter(({ artifactId }) => next.includes(artifactId)),
            ),
          )
        }
      />
      {sources.map((source, at) => (
        <SourceRow key={at} source={source} onChange={(next) => onChange(sources.with(at, next))} />
      ))}
    </Fieldset>
  );
}
