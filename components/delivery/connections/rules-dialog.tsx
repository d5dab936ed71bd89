import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select, Textarea } from "@/components/ui/input";
import type { Connection, ConnectionManagement, Policy } from "@/lib/contract/connection";
import { changeConnection } from "./use-connections";

const policyLabels: Record<Policy, string> = { ask: "Ask first", allow: "Send without asking", deny: "Never" };

function lines(value: FormDataEntryValue | null): string[] {
  return String(value ?? "")
    .split(/[\n,;]/)
    .map((line) => line.trim())
    .filter(Boolean);
}

type Props = { connection: Connection; rules: ConnectionManagement; recipientsHint?: string; onClose(): void };

export function RulesDialog({ connection, rules, recipientsHint, onClose }: Props) {
  async function save(form: FormData) {
    await changeConnection(connection.id, {
      toolPolicies: Object.fromEntries(connection.tools.map(({ name }) => [name, form.get(name) as Policy])),
      allowedRecipients: lines(form.get("allowedRecipients")),
      approvers: lines(form.get("approvers")),
      requireOtherApprover: form.has("requireOtherApprover"),
      maxPerHour: Number(form.get("maxPerHour")),
    });
  }

  return (
    <FormDialog
      title="Rules"
      description={`What may go out through ${connection.name}, and who decides.`}
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <div className="grid gap-2">
        {connection.tools.map(({ name, title }) => (
          <Field key={name} label={title} className="flex-row items-center justify-between gap-3">
            <Select name={name} className="shrink-0" defaultValue={rules.toolPolicies[name] ?? rules.policy}>
              {Object.entries(policyLabels).map(([policy, label]) => (
                <option key={policy} value={policy}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
        ))}
      </div>
      {recipientsHint && (
        <Field label="Allowed recipients" hint={`One a line; empty allows all. ${recipientsHint}`}>
          <Textarea name="allowedRecipients" defaultValue={rules.allowedRecipients.join("\n")} />
        </Field>
      )}
      <Field label="Approvers" hint="Their email addresses, one a line.">
        <Textarea name="approvers" required defaultValue={rules.approvers.join("\n")} />
      </Field>
      <Checkbox
        name="requireOtherApprover"
        defaultChecked={rules.requireOtherApprover}
        label="Nobody approves their own request"
      />
      <Field label="Deliveries an hour" hint="Any more wait in the queue.">
        <Input
          name="maxPerHour"
          type="number"
          min={1}
          max={100_000}
          required
          defaultValue={rules.maxPerHour}
          className="w-32"
        />
      </Field>
    </FormDialog>
  );
}
