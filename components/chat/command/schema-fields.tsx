import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { ArtifactPicker } from "./artifact-picker";
import { controlOf, type JsonSchema, labelOf, withoutNull } from "./json-schema";
import { type FieldProps, inputFor } from "./schema-inputs";

type Values = Record<string, unknown>;

function Fieldset({ label, schema, children }: Pick<FieldProps, "label" | "schema"> & { children: ReactNode }) {
  return (
    <fieldset className="grid min-w-0 grid-cols-1 gap-1.5">
      <legend className="mb-1.5 font-medium text-[0.8125rem]">{label}</legend>
      {children}
      {schema.description && <p className="text-muted text-xs">{schema.description}</p>}
    </fieldset>
  );
}

function ListField({ label, schema, value, onChange }: FieldProps) {
  const items = Array.isArray(value) ? (value as Values[]) : [];
  // Inputs keep their own text, so the rows start afresh when one is taken out.
  const [removals, setRemovals] = useState(0);

  function remove(position: number) {
    setRemovals(removals + 1);
    onChange(items.length > 1 ? items.toSpliced(position, 1) : undefined);
  }

  return (
    <Fieldset label={label} schema={schema}>
      {items.map((item, position) => (
        <div key={`${removals}-${position}`} className="relative rounded-xl border bg-canvas p-3">
          <SchemaFields
            schema={schema.items ?? {}}
            values={item}
            onChange={(next) => onChange(items.with(position, next))}
          />
          <IconButton
            size="sm"
            label={`Remove item ${position + 1}`}
            className="absolute top-1.5 right-1.5"
            onClick={() => remove(position)}
          >
            <X className="size-3.5" />
          </IconButton>
        </div>
      ))}
      <Button size="sm" className="w-fit" onClick={() => onChange([...items, {}])}>
        <Plus className="size-3.5" />
        Add
      </Button>
    </Fieldset>
  );
}

function SchemaField({ name, ...field }: FieldProps & { name: string }) {
  const { label, schema, value, required, onChange } = field;
  const control = controlOf(name, schema);
  switch (control) {
    case "artifact":
    case "artifacts":
      return (
        <Fieldset label={label} schema={schema}>
          <ArtifactPicker
            multiple={control === "artifacts"}
            required={required}
            ids={[value ?? []].flat().map(String)}
            onChange={(ids) => onChange(control === "artifacts" && ids.length > 0 ? ids : ids[0])}
          />
        </Fieldset>
      );
    case "switch":
      return (
        <Checkbox
          label={label}
          hint={schema.description}
          checked={Boolean(value ?? schema.default)}
          onChange={(event) => onChange(event.target.checked)}
        />
      );
    case "list":
      return <ListField {...field} />;
    case "group":
      return (
        <Fieldset label={label} schema={schema}>
          <div className="rounded-xl border bg-canvas p-3">
            <SchemaFields
              schema={schema}
              values={(value ?? {}) as Values}
              optional={!required && value === undefined}
              onChange={(next) => onChange(Object.keys(next).length > 0 ? next : undefined)}
            />
          </div>
        </Fieldset>
      );
    default:
      return (
        <Field label={label} hint={schema.description}>
          {inputFor(control, field)}
        </Field>
      );
  }
}

type Props = { schema: JsonSchema; values: Values; optional?: boolean; onChange(values: Values): void };

/** A field for each property of an object schema. Empty fields are left out of the values. */
export function SchemaFields({ schema, values, optional, onChange }: Props) {
  function set(name: string, value: unknown) {
    onChange(Object.fromEntries(Object.entries({ ...values, [name]: value }).filter(([, kept]) => kept !== undefined)));
  }

  return (
    <div className="grid grid-cols-1 gap-4">
      {Object.entries(schema.properties ?? {}).map(([name, property]) => {
        const needed = Boolean(schema.required?.includes(name)) && property.default === undefined;
        const label = (
          <>
            {labelOf(name, property)}
            {needed && (
              <span aria-hidden className="ml-0.5 text-danger">
                *
              </span>
            )}
          </>
        );
        return (
          <SchemaField
            key={name}
            name={name}
            label={label}
            schema={withoutNull(property)}
            required={needed && !optional}
            value={values[name]}
            onChange={(value) => set(name, value)}
          />
        );
      })}
    </div>
  );
}
