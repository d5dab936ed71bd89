import { useState } from "react";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Select } from "@/components/ui/input";
import { NumberField, numberIn } from "@/components/ui/number-field";
import { api } from "@/lib/client/api";
import { refresh } from "@/lib/client/use-api";
import type { Role } from "@/lib/contract/account";
import type { ManagedUser, UserChanges } from "@/lib/contract/admin";
import { ApplyRetention } from "./apply-retention";

const GIGABYTE = 2 ** 30;

export async function changeUser(id: string, changes: UserChanges) {
  await api("PATCH /api/admin/users/{id}", { params: { id }, json: changes });
  await Promise.all([refresh("/api/admin"), refresh("/api/me")]);
}

export function RoleField({ initial }: { initial: Role }) {
  return (
    <Field label="Role">
      <Select name="role" defaultValue={initial}>
        <option value="user">User</option>
        <option value="admin">Admin</option>
      </Select>
    </Field>
  );
}

export function EditUserDialog({ user, onClose }: { user: ManagedUser; onClose(): void }) {
  const [days, setDays] = useState(user.assetRetentionDays);
  const savePeriod = () => changeUser(user.id, { assetRetentionDays: days });
  const shownQuota = user.quotaBytes && Number((user.quotaBytes / GIGABYTE).toPrecision(4));

  function save(form: FormData) {
    const quota = numberIn(form, "quota");
    const changes: UserChanges = {
      role: form.get("role") as Role,
      quotaBytes: quota === shownQuota ? user.quotaBytes : quota && Math.round(quota * GIGABYTE),
      assetRetentionDays: days,
      dailyReplyLimit: numberIn(form, "replies"),
      dailyImageLimit: numberIn(form, "images"),
    };
    // Only what differs, so that the audit log says what was changed.
    const differing = Object.entries(changes).filter(([name, value]) => value !== user[name as keyof ManagedUser]);
    return differing.length > 0 && changeUser(user.id, Object.fromEntries(differing));
  }

  return (
    <FormDialog title={user.email} submitLabel="Save" onSubmit={save} onClose={onClose}>
      <RoleField initial={user.role} />
      <div className="grid grid-cols-2 gap-4">
        <NumberField
          name="quota"
          label="Storage quota, GB"
          step="any"
          placeholder="No limit"
          defaultValue={shownQuota}
        />
        <NumberField
          name="days"
          label="Days to keep files"
          hint="0 keeps them until deleted."
          placeholder="Default"
          defaultValue={user.assetRetentionDays}
          onChange={({ target }) => setDays(target.value ? Number(target.value) : null)}
        />
        <NumberField name="replies" label="Replies a day" placeholder="No limit" defaultValue={user.dailyReplyLimit} />
        <NumberField name="images" label="Images a day" placeholder="No limit" defaultValue={user.dailyImageLimit} />
      </div>
      <ApplyRetention userId={user.id} saveFirst={days === user.assetRetentionDays ? undefined : savePeriod} />
    </FormDialog>
  );
}
