import { UserMinus } from "lucide-react";
import { type ComponentProps, type FormEvent, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Input, Select } from "@/components/ui/input";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/states";
import { api, apiUrl } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { refresh, useAccount, useApi } from "@/lib/client/use-api";
import type { Project, ProjectMember } from "@/lib/contract/project";

type Role = ProjectMember["role"];

const reload = () => refresh("/api/projects");

function RoleSelect(props: ComponentProps<typeof Select>) {
  return (
    <Select className="shrink-0" {...props}>
      <option value="owner">Owner</option>
      <option value="editor">Editor</option>
      <option value="viewer">Viewer</option>
    </Select>
  );
}

function AddMember({ projectId }: { projectId: string }) {
  const add = useAction(
    async (event: FormEvent<HTMLFormElement>) => {
      event.preventDefault();
      const form = event.currentTarget;
      const fields = new FormData(form);
      const json = { email: String(fields.get("email")), role: fields.get("role") as Role };
      await api("POST /api/projects/{id}/members", { params: { id: projectId }, json });
      form.reset();
      await reload();
    },
    { inline: true },
  );
  return (
    <form onSubmit={add.run} className="mb-4 flex flex-wrap gap-2">
      <Input
        name="email"
        type="email"
        required
        aria-label="Email"
        placeholder="Email address"
        className="flex-1 basis-56"
      />
      <RoleSelect name="role" aria-label="Role" defaultValue="editor" />
      <Button type="submit" variant="primary" busy={add.busy}>
        Add member
      </Button>
      {add.error && (
        <Notice tone="danger" className="w-full">
          {add.error}
        </Notice>
      )}
    </form>
  );
}

function MemberRow({ member, projectId, canManage }: { member: ProjectMember; projectId: string; canManage: boolean }) {
  const isMe = useAccount()?.id === member.userId;
  const [isRemoving, setRemoving] = useState(false);
  const params = { projectId, userId: member.userId };
  const setRole = useAction((role: Role) =>
    api("PATCH /api/projects/{projectId}/members/{userId}", { params, json: { role } }).then(reload),
  );
  return (
    <li className="flex min-h-14 items-center gap-2 px-4">
      <span className="min-w-0 flex-1 truncate">
        {member.email} {isMe && <span className="text-muted">(you)</span>}
      </span>
      {canManage ? (
        <>
          <RoleSelect
            aria-label={`Role of ${member.email}`}
            value={member.role}
            onChange={(event) => setRole.run(event.target.value as Role)}
          />
          <IconButton label={`Remove ${member.email}`} disabled={isMe} onClick={() => setRemoving(true)}>
            <UserMinus />
          </IconButton>
        </>
      ) : (
        <Badge className="capitalize">{member.role}</Badge>
      )}
      {isRemoving && (
        <ConfirmDialog
          title={`Remove ${member.email}?`}
          description="They lose this project's conversations and the files of others at once, and their links to those files stop working."
          confirmLabel="Remove"
          onConfirm={() => api("DELETE /api/projects/{projectId}/members/{userId}", { params }).then(reload)}
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  );
}

export function ProjectMembers({ project }: { project: Project }) {
  const list = useApi(apiUrl("/api/projects/{id}/members", { id: project.id }));
  const canManage = project.role === "owner";
  return (
    <div className="max-w-2xl">
      {canManage && <AddMember projectId={project.id} />}
      <Loaded from={list}>
        {({ members }) => (
          <ul aria-label="Members" className="card divide-y">
            {members.map((member) => (
              <MemberRow key={member.userId} member={member} projectId={project.id} canManage={canManage} />
            ))}
          </ul>
        )}
      </Loaded>
      <p className="mt-3 text-muted text-xs">
        Viewers read and download. Editors also chat, upload, pin and share. Owners also manage members and delete the
        files of others.
      </p>
    </div>
  );
}
