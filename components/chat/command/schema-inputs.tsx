import type { ChangeEvent, ReactNode } from "react";
import { Input, Select, Textarea } from "@/components/ui/input";
import type { Control, JsonSchema } from "./json-schema";

export type FieldProps = {
  label: ReactNode;
  schema: JsonSchema;
  required: boolean;
  value: unknown;
  onChange(value: unknown): void;
};

type TextChange = ChangeEvent<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>;

/** The input for a value that is typed or chosen. Text that cannot be read keeps the form from being sent. */
export function inputFor(control: Control, { schema, required, value, onChange }: FieldProps) {
  const readAs = (parse: (text: string) => unknown) => ({
    required,
    onChange({ target }: TextChange) {
      try {
        target.setCustomValidity("");
        onChange(target.value === "" ? undefined : parse(target.value));
      } catch {
        target.setCustomValidity("This is not valid JSON. Text needs double quotes around it.");
      }
    },
  });
  const typed = { defaultValue: String(value ?? ""), placeholder: String(schema.default ?? "") };

  switch (control) {
    case "choice":
      return (
        <Select
          value={String(value ?? schema.default ?? "")}
          {...readAs((text) => schema.enum?.find((choice) => String(choice) === text))}
        >
          {schema.default === undefined && <option value="">{required ? "Choose…" : "Default"}</option>}
          {schema.enum?.map((choice) => (
            <option key={String(choice)}>{String(choice)}</option>
          ))}
        </Select>
      );
    case "number": {
      const range = { min: schema.minimum, max: schema.maximum, step: schema.type === "integer" ? 1 : "any" };
      return <Input type="number" {...range} {...typed} {...readAs(Number)} />;
    }
    case "line":
      return <Input dir="auto" maxLength={schema.maxLength} {...typed} {...readAs(String)} />;
    case "text":
      return <Textarea dir="auto" {...typed} {...readAs(String)} />;
    case "lines":
      return (
        <Textarea
          placeholder="One on each line"
          defaultValue={[value ?? []].flat().join("\n")}
          {...readAs((text) => text.split("\n").filter((line) => line.trim()))}
        />
      );
    default:
      return (
        <Textarea
          placeholder="JSON"
          spellCheck={false}
          className="font-mono text-xs"
          defaultValue={JSON.stringify(value, null, 2)}
          {...readAs(JSON.parse)}
        />
      );
  }
}
