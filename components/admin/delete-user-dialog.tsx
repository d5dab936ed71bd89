import { useId, useState } from "react";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/states";
import { api, apiUrl, getJson } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { refresh, useApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import type { ManagedUser } from "@/lib/contract/admin";

const searchPath = (q: string) => apiUrl("/api/admin/users", { q });

async function findUser(email: string) {
  const found = (await getJson(searchPath(email))).users.find((user) => user.email === email);
  if (!found) throw new Error(`There is no account for ${email}.`);
  return found;
}

export function DeleteUserDialog({ user, onClose }: { user: ManagedUser; onClose(): void }) {
  const [typed, setTyped] = useState("");
  const email = typed.trim().toLowerCase();
  const others = useApi(searchPath(useDebounced(email))).data?.users.filter(({ id }) => id !== user.id);
  const listId = useId();
  const files = formatCount(user.files, "file");

  async function remove() {
    const heir = email ? await findUser(email) : undefined;
    await api("DELETE /api/admin/users/{id}", { params: { id: user.id, handOverTo: heir?.id } });
    await Promise.all([refresh("/api/admin"), refresh("/api/me")]);
  }

  return (
    <FormDialog
      title={`Delete ${user.email}?`}
      description="The account, its keys, links and own conversations are deleted for good. Conversations in shared projects stay."
      submitLabel="Delete user"
      variant="danger"
      onSubmit={remove}
      onClose={onClose}
    >
      {user.files > 0 && (
        <>
          <Field label="Hand their files to">
            <Input
              list={listId}
              placeholder="Nobody"
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
          </Field>
          <datalist id={listId}>
            {others?.map((other) => (
              <option key={other.id} value={other.email} />
            ))}
          </datalist>
          <Notice tone={email ? "accent" : "warning"}>
            {email
              ? `${email} will own their ${files}.`
              : `Their ${files} will be deleted for good, also from projects.`}
          </Notice>
        </>
      )}
    </FormDialog>
  );
}
