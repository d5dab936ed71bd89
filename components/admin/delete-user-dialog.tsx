import { useId, useState } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Loaded } from "@/components/ui/loaded";
import { api, apiUrl, getJson } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { refresh, useApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import type { DeletionPreview, ManagedUser } from "@/lib/contract/admin";

const searchPath = (q: string) => apiUrl("/api/admin/users", { q });

async function findUser(email: string) {
  const found = (await getJson(searchPath(email))).users.find((user) => user.email === email);
  if (!found) throw new Error(`There is no account for ${email}.`);
  return found;
}

function ProjectFates({ projects }: Pick<DeletionPreview, "projects">) {
  return (
    <ul aria-label="Their projects" className="grid max-h-40 gap-1 overflow-y-auto text-[0.8125rem]">
      {projects.map(({ name, newOwner }, index) => (
        <li key={index} className="wrap-anywhere">
          The project <b className="font-medium">{name}</b>{" "}
          {newOwner ? `goes to ${newOwner}.` : "has no other member, and is deleted."}
        </li>
      ))}
    </ul>
  );
}

export function DeleteUserDialog({ user: { id, email: ownEmail }, onClose }: { user: ManagedUser; onClose(): void }) {
  const preview = useApi(apiUrl("/api/admin/users/{id}/deletion", { id }));
  const [typed, setTyped] = useState("");
  const [deleteFiles, setDeleteFiles] = useState(false);
  const email = typed.trim().toLowerCase();
  const others = useApi(searchPath(useDebounced(email))).data?.users.filter((other) => other.id !== id);
  const listId = useId();

  async function remove() {
    const heir = email && !deleteFiles ? await findUser(email) : undefined;
    try {
      await api("DELETE /api/admin/users/{id}", { params: { id, handOverTo: heir?.id, deleteFiles } });
    } catch (error) {
      // They may have stored their first file since the dialog opened.
      const gotFiles = !preview.data?.files && (await preview.mutate())?.files;
      throw gotFiles ? new Error("They have files now. Say what becomes of them.") : error;
    }
    await Promise.all([refresh(/^\/api\/admin(?!.*\/deletion$)/), refresh("/api/me")]);
  }

  return (
    <FormDialog
      title={`Delete ${ownEmail}?`}
      description="The account, its keys, links, connections and own conversations are deleted for good. Conversations in shared projects stay."
      submitLabel="Delete user"
      variant="danger"
      onSubmit={remove}
      onClose={onClose}
    >
      <Loaded from={preview}>
        {({ files, projectFiles, projects }) => (
          <>
            {projects.length > 0 && <ProjectFates projects={projects} />}
            {files > 0 && (
              <>
                <Field
                  label="Hand their files to"
                  hint={`They have ${formatCount(files, "file")}${projectFiles > 0 ? `, ${projectFiles.toLocaleString("en")} in projects` : ""}.`}
                >
                  <Input
                    list={listId}
                    placeholder="Email address"
                    required
                    disabled={deleteFiles}
                    value={typed}
                    onChange={(event) => setTyped(event.target.value)}
                  />
                </Field>
                <datalist id={listId}>
                  {others?.map((other) => (
                    <option key={other.id} value={other.email} />
                  ))}
                </datalist>
                <Checkbox
                  label="Delete their files instead"
                  hint="For good, also from projects. Versions that they added to others' documents stay."
                  checked={deleteFiles}
                  onChange={(event) => setDeleteFiles(event.target.checked)}
                />
              </>
            )}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
