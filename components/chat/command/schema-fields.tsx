import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { errorMessage } from "@/lib/client/api";
import { Fieldset } from "./fieldset";
import type { Choices } from "./file-choices";
import { activeFields, type FormField, type Values, WAY, wayOf, waysOf, withValue } from "./form-fields";
import { useFormFiles } from "./form-files";
import { MoreOptions } from "./more-options";
import type { FieldProps } from "./schema-inputs";
import { startingValues } from "./starting-values";
import { readsFile, useLists } from "./use-lists";
import { ValueField } from "./value-field";

function ListField({ field, label, required, value, onChange }: FieldProps) {
  const items = Array.isArray(value) ? (value as Values[]) : [];
  // Inputs keep their own text, so the rows start afresh when one is taken out.
  const [removals, setRemovals] = useState(0);

  function remove(position: number) {
    setRemovals(removals + 1);
    onChange(items.length > 1 ? items.toSpliced(position, 1) : undefined);
  }

  return (
    <Fieldset label={label} hint={field.hint}>
      {items.map((item, position) => (
        <div key={`${removals}-${position}`} className="relative rounded-xl border bg-canvas p-3">
          <SchemaFields
            fields={field.children}
            values={item}
            onChange={(next) => onChange(items.with(position, next))}
          />
          {(items.length > 1 || !required) && (
            <IconButton
              size="sm"
              label={`Remove item ${position + 1}`}
              className="absolute top-1.5 right-1.5"
              onClick={() => remove(position)}
            >
              <X className="size-3.5" />
            </IconButton>
          )}
        </div>
      ))}
      <Button size="sm" className="w-fit" onClick={() => onChange([...items, startingValues(field.children)])}>
        <Plus className="size-3.5" />
        Add
      </Button>
    </Fieldset>
  );
}

function GroupField({ field, label, required, value, onChange, lists }: FieldProps & { lists: Choices }) {
  return (
    <Fieldset label={label} hint={field.hint}>
      <div className="rounded-xl border bg-canvas p-3">
        <SchemaFields
          fields={field.children}
          values={(value ?? {}) as Values}
          inherited={lists}
          optional={!required && value === undefined}
          onChange={(next) => onChange(Object.keys(next).length > 0 ? next : undefined)}
        />
      </div>
    </Fieldset>
  );
}

/** Short values stand two in a row. */
const isNarrow = ({ control, choices, schema, folded }: FormField) =>
  control === "choice" ||
  control === "number" ||
  (control === "line" && Boolean(choices || folded) && schema.type !== "array");

type Props = {
  fields: FormField[];
  values: Values;
  inherited?: Choices;
  optional?: boolean;
  onChange(values: Values): void;
};

/** The fields of one object: its tabs, the fields that matter, and the rest folded. */
export function SchemaFields({ fields, values, inherited, optional, onChange }: Props) {
  const { find } = useFormFiles();
  const active = activeFields(fields, values, find).filter(({ control }) => control !== "hidden");
  const { lists, isWaiting, file, overview } = useLists(active, values, inherited);
  const set = (name: string, value: unknown) => onChange(withValue(fields, values, name, value));
  const [ways, way] = [waysOf(fields), wayOf(fields, values)];

  function draw(field: FormField) {
    const isColumn = field.choices === "columns" || field.choices === "numbers";
    const hasNoColumns = overview.data?.format === "exodus" && values[field.name] === undefined;
    if ((isWaiting && readsFile(field)) || (isColumn && hasNoColumns)) return null;
    const label = (
      <>
        {field.label}
        {field.required && !optional && (
          <span aria-hidden className="ml-0.5 text-danger">
            *
          </span>
        )}
      </>
    );
    const props = {
      field,
      label,
      required: field.required && !optional,
      value: values[field.name],
      onChange: (value: unknown) => set(field.name, value),
    };
    // What was typed for one file or sheet is not shown for the next.
    const source =
      field.choices || field.formats ? [way, values.artifactId, field.choices !== "tables" && values.sheet] : [];
    return (
      <div key={[field.name, ...source].join()} className={isNarrow(field) ? "min-w-0" : "col-span-full min-w-0"}>
        {field.control === "list" ? (
          <ListField {...props} />
        ) : field.control === "group" ? (
          <GroupField {...props} lists={lists} />
        ) : (
          <ValueField {...props} lists={lists} />
        )}
      </div>
    );
  }

  const shown = active.filter(({ folded }) => !folded);
  const folded = active.filter(({ folded }) => folded);
  const tabsAt = Math.max(
    0,
    shown.findIndex((field) => field.way),
  );
  const grid = "grid grid-cols-1 gap-4 sm:grid-cols-2";
  return (
    <div className={grid}>
      {shown.slice(0, tabsAt).map(draw)}
      {way && (
        <Tabs
          value={String(ways.indexOf(way))}
          onValueChange={(at) => set(WAY, ways[Number(at)])}
          className="col-span-full min-w-0"
        >
          <TabList aria-label="Source" className="mb-3">
            {ways.map((name, at) => (
              <Tab key={name} value={String(at)}>
                {name}
              </Tab>
            ))}
          </TabList>
          <TabPanel value={String(ways.indexOf(way))} tabIndex={-1} className={grid}>
            {shown.filter((field) => field.way).map(draw)}
          </TabPanel>
        </Tabs>
      )}
      {shown
        .slice(tabsAt)
        .filter((field) => !field.way)
        .map(draw)}
      {overview.isLoading && (
        <p role="status" className="col-span-full text-muted text-xs">
          Reading {file?.fileName}…
        </p>
      )}
      {overview.error && (
        <Notice tone="warning" className="col-span-full">
          {errorMessage(overview.error)}
        </Notice>
      )}
      {folded.length > 0 && (
        <MoreOptions
          startsOpen={folded.some(({ name, schema }) => values[name] !== undefined && values[name] !== schema.default)}
        >
          {folded.map(draw)}
        </MoreOptions>
      )}
    </div>
  );
}
