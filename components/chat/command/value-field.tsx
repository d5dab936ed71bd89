import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { ArtifactPicker } from "./artifact-picker";
import { ChoiceField, FilterField } from "./choice-fields";
import { Fieldset } from "./fieldset";
import type { Choices } from "./file-choices";
import { hasOnlyPlainCells } from "./pasted-rows";
import { RowsField } from "./rows-field";
import { type FieldProps, inputFor } from "./schema-inputs";
import { SourcesField } from "./sources-field";

/** A field that holds no other fields. */
export function ValueField({ lists, ...props }: FieldProps & { lists: Choices }) {
  const { field, label, value, required, onChange } = props;
  const { control, hint } = field;
  const choices = field.choices && lists[field.choices];
  if (choices?.length) return <ChoiceField {...props} choices={choices} />;
  if (control === "filter") return <FilterField {...props} choices={lists.columns ?? []} />;
  if (control === "sources") return <SourcesField {...props} />;
  if (control === "rows" && hasOnlyPlainCells(value)) return <RowsField {...props} />;
  if (control === "switch") {
    const checked = Boolean(value ?? field.schema.default);
    return (
      <Checkbox label={field.label} hint={hint} checked={checked} onChange={({ target }) => onChange(target.checked)} />
    );
  }
  if (control === "artifact" || control === "artifacts") {
    return (
      <Fieldset label={label} hint={hint}>
        <ArtifactPicker
          multiple={control === "artifacts"}
          required={required}
          accepts={field.accepts}
          ids={[value ?? []].flat().map(String)}
          onChange={(ids) => onChange(control === "artifacts" && ids.length > 0 ? ids : ids[0])}
        />
      </Fieldset>
    );
  }
  return (
    <Field label={label} hint={hint}>
      {inputFor(props)}
    </Field>
  );
}
