import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { Fieldset, Missing } from "./fieldset";
import type { Choice } from "./file-choices";
import type { FieldProps } from "./schema-inputs";

type Props = FieldProps & { choices: Choice[] };

/** One or several of the names that the chosen file has. A value that it lacks stays in view, so that it can be taken out. */
export function ChoiceField({ field, label, required, value, onChange, choices }: Props) {
  const chosen = [value ?? []].flat() as Choice[];
  const all = [...new Set([...choices, ...chosen])];
  if (field.schema.type !== "array") {
    return (
      <Field label={label} hint={field.hint}>
        <Select
          required={required}
          value={String(value ?? "")}
          onChange={({ target }) => onChange(all.find((choice) => String(choice) === target.value))}
        >
          <option value="">{field.placeholder ?? (field.choices === "tables" ? "The first" : "Choose…")}</option>
          {all.map((choice) => (
            <option key={choice} value={choice}>
              {choice}
            </option>
          ))}
        </Select>
      </Field>
    );
  }
  function toggle(choice: Choice, isChosen: boolean) {
    const next = isChosen ? [...chosen, choice] : chosen.filter((other) => other !== choice);
    onChange(next.length > 0 ? next : undefined);
  }
  return (
    <Fieldset label={label} hint={field.hint}>
      <div className="wrap-anywhere flex max-h-36 flex-wrap gap-x-5 gap-y-2 overflow-y-auto rounded-lg border p-2.5">
        {all.map((choice) => (
          <Checkbox
            key={choice}
            label={String(choice)}
            checked={chosen.includes(choice)}
            onChange={({ target }) => toggle(choice, target.checked)}
          />
        ))}
      </div>
      {required && chosen.length === 0 && <Missing message="Choose at least one." />}
    </Fieldset>
  );
}

/** A test for each of some columns. */
export function FilterField({ field, label, value, onChange, choices }: Props) {
  const [tests, setTests] = useState(() => Object.entries((value ?? {}) as Record<string, string>));
  function change(next: [string, string][]) {
    setTests(next);
    onChange(next.length > 0 ? Object.fromEntries(next) : undefined);
  }
  const free = choices.map(String).filter((choice) => !tests.some(([column]) => column === choice));
  return (
    <Fieldset label={label} hint={tests.length > 0 ? field.hint : undefined}>
      {tests.map(([column, test], at) => (
        <div key={at} className="grid grid-cols-[1fr_1fr_auto] items-center gap-2">
          <Select
            aria-label={`Column ${at + 1}`}
            value={column}
            onChange={({ target }) => change(tests.with(at, [target.value, test]))}
          >
            {[column, ...free].map((choice) => (
              <option key={choice} value={choice}>
                {choice}
              </option>
            ))}
          </Select>
          <Input
            aria-label={`Test ${at + 1}`}
            required
            value={test}
            onChange={({ target }) => change(tests.with(at, [column, target.value]))}
          />
          <IconButton size="sm" label={`Remove test ${at + 1}`} onClick={() => change(tests.toSpliced(at, 1))}>
            <X />
          </IconButton>
        </div>
      ))}
      <Button
        size="sm"
        className="w-fit"
        disabled={free.length === 0}
        onClick={() => change([...tests, [free[0] ?? "", ""]])}
      >
        <Plus /> Add a test
      </Button>
    </Fieldset>
  );
}
