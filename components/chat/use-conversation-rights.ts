import { useProjects } from "@/lib/client/projects";
import type { Conversation } from "@/lib/contract/conversation";

/** Tells which of a conversation's menu items to offer. The server decides again when one is used. */
export function useConversationRights({ isYoursAlone, projectId }: Conversation) {
  const projects = useProjects({ enabled: projectId !== null }).data?.projects;
  const role = projectId ? projects?.find(({ id }) => id === projectId)?.role : "owner";
  return {
    mayWrite: role === "owner" || role === "editor",
    mayManage: role === "owner" || (role === "editor" && isYoursAlone),
  };
}
