import type { ChangeEvent, ReactNode } from "react";
import { Input, Select, Textarea } from "@/components/ui/input";
import type { FormField } from "./form-fields";
import { labelOf } from "./json-schema";

export type FieldProps = {
  field: FormField;
  label: ReactNode;
  required: boolean;
  value: unknown;
  onChange(value: unknown): void;
};

type TextChange = ChangeEvent<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>;

function parsePoint(text: string) {
  const point = text
    .trim()
    .split(/[\s,;]+/)
    .map(Number);
  if (point.length > 3 || point.some(Number.isNaN)) throw new Error("Not a point");
  return point;
}

/** The input for a value that is typed or chosen. Text that cannot be read keeps the form from being sent. */
export function inputFor({ field, required, value, onChange }: FieldProps) {
  const { control, schema, options } = field;
  const readAs = (parse: (text: string) => unknown, advice = "") => ({
    required,
    onChange({ target }: TextChange) {
      try {
        target.setCustomValidity("");
        onChange(target.value === "" ? undefined : parse(target.value));
      } catch {
        target.setCustomValidity(advice);
      }
    },
  });
  const typed = { defaultValue: String(value ?? ""), placeholder: field.placeholder ?? String(schema.default ?? "") };
  const code = { spellCheck: false, autoCapitalize: "off", className: "font-mono text-xs" };

  switch (control) {
    case "choice": {
      const choices = schema.enum ?? Object.keys(options ?? {});
      const usual = schema.default ?? field.start;
      return (
        <Select
          value={String(value ?? usual ?? "")}
          {...readAs((text) => choices.find((choice) => String(choice) === text))}
        >
          {usual === undefined && <option value="">{field.placeholder ?? (required ? "Choose…" : "Default")}</option>}
          {choices.map(String).map((choice) => (
            <option key={choice} value={choice}>
              {options?.[choice] ?? (/^[a-z_]+$/.test(choice) ? labelOf(choice) : choice)}
            </option>
          ))}
        </Select>
      );
    }
    case "number": {
      const range = { min: schema.minimum, max: schema.maximum, step: schema.type === "integer" ? 1 : "any" };
      return <Input type="number" {...range} {...typed} {...readAs(Number)} />;
    }
    case "line": {
      const parse = (text: string) => (schema.type !== "string" && String(Number(text)) === text ? Number(text) : text);
      return <Input dir="auto" maxLength={schema.maxLength} {...typed} {...readAs(parse)} />;
    }
    case "point":
      return <Input {...typed} placeholder="x, y, z" {...readAs(parsePoint, "Give coordinates such as 0.5, 0, 2.")} />;
    case "text":
      return <Textarea dir="auto" {...typed} {...readAs(String)} />;
    case "code":
      return <Textarea {...code} {...typed} {...readAs(String)} />;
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
          {...code}
          placeholder="JSON"
          defaultValue={JSON.stringify(value, null, 2)}
          {...readAs(JSON.parse, "This is not valid JSON. Text needs double quotes around it.")}
        />
      );
  }
}
