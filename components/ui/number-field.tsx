import type { ComponentProps } from "react";
import { Field } from "./field";
import { Input } from "./input";

type NumberFieldProps = Omit<ComponentProps<"input">, "defaultValue"> & {
  label: string;
  hint?: string;
  defaultValue: number | null;
};

/** A number that may be left empty. Read it with `numberIn`. */
export function NumberField({ label, hint, defaultValue, ...props }: NumberFieldProps) {
  return (
    <Field label={label} hint={hint}>
      <Input type="number" min={0} defaultValue={defaultValue ?? ""} {...props} />
    </Field>
  );
}

export const numberIn = (form: FormData, name: string) => (form.get(name) ? Number(form.get(name)) : null);
