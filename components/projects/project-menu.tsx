import { Ellipsis, LogOut, Pencil, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import { api } from "@/lib/client/api";
import { refresh, useAccount } from "@/lib/client/use-api";
import type { Project } from "@/lib/contract/project";
import { ProjectDialog } from "./project-dialog";

export function ProjectMenu({ project }: { project: Project }) {
  const router = useRouter();
  const account = useAccount();
  const [dialog, setDialog] = useState<"edit" | "leave" | "delete">();
  const close = () => setDialog(undefined);
  const isOwner = project.role === "owner";

  const leave = () =>
    api("DELETE /api/projects/{projectId}/members/{userId}", {
      params: { projectId: project.id, userId: account?.id ?? "" },
    });
  const remove = () => api("DELETE /api/projects/{id}", { params: { id: project.id } });

  async function goToProjects() {
    router.replace("/projects");
    await refresh("/api/conversations");
  }

  const trigger = (
    <Button aria-label="Project options" className="w-9 px-0">
      <Ellipsis />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem disabled={!isOwner} onSelect={() => setDialog("edit")}>
          <Pencil /> Edit
        </MenuItem>
        <MenuItem onSelect={() => setDialog("leave")}>
          <LogOut /> Leave project
        </MenuItem>
        <MenuItem danger disabled={!isOwner} onSelect={() => setDialog("delete")}>
          <Trash2 /> Delete project
        </MenuItem>
      </Menu>
      {dialog === "edit" && <ProjectDialog project={project} onClose={close} />}
      {dialog === "leave" && (
        <ConfirmDialog
          title={`Leave ${project.name}?`}
          description="You lose its conversations and the files of others. Your own files stay yours, and stay in the project."
          confirmLabel="Leave"
          onConfirm={() => leave().then(goToProjects)}
          onClose={close}
        />
      )}
      {dialog === "delete" && (
        <ConfirmDialog
          title={`Delete ${project.name}?`}
          description="No file or conversation is deleted. Each goes back to whoever made it, and the others lose access."
          confirmLabel="Delete project"
          onConfirm={() => remove().then(goToProjects)}
          onClose={close}
        />
      )}
    </>
  );
}
