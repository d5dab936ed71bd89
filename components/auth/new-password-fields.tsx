import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { MIN_PASSWORD_LENGTH } from "@/lib/contract/limits";

export function NewPasswordFields({ label = "Password" }: { label?: string }) {
  return (
    <>
      <Field label={label} hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
        <Input name="password" type="password" autoComplete="new-password" minLength={MIN_PASSWORD_LENGTH} required />
      </Field>
      <Field label="Repeat the password">
        <Input name="repeated" type="password" autoComplete="new-password" required />
      </Field>
    </>
  );
}

export function newPasswordIn(form: FormData) {
  const password = String(form.get("password"));
  if (password !== form.get("repeated")) throw new Error("The two passwords differ. Type them again.");
  return password;
}
