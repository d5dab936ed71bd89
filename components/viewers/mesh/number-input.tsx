import { useState } from "react";
import { Input } from "@/components/ui/input";

type NumberInputProps = { label: string; value: number; onChange(value: number): void; className?: string };

const parse = (text: string) => (text.trim() ? Number(text.replace(",", ".")) : NaN);

/** Takes "1e-6" and "0,5", and lets half-typed text stand until it is a number. */
export function NumberInput({ label, value, onChange, className = "" }: NumberInputProps) {
  const [typed, setTyped] = useState<string>();
  return (
    <Input
      aria-label={label}
      aria-invalid={typed !== undefined && !Number.isFinite(parse(typed))}
      value={typed ?? Number(value.toPrecision(9))}
      onChange={({ target }) => {
        setTyped(target.value);
        if (Number.isFinite(parse(target.value))) onChange(parse(target.value));
      }}
      onBlur={() => setTyped(undefined)}
      className={`h-8 px-2.5 text-xs tabular-nums ${className}`}
    />
  );
}
