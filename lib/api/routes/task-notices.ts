import { z } from "zod";
import { dismissTaskNotice, hasWorkUnderWay, listTaskNotices } from "@/lib/agents/task-notices";
import { taskNoticeSchema } from "@/lib/contract/agent";
import { route } from "../route";

export const taskNoticeRoutes = [
  route({
    method: "GET",
    path: "/api/task-notices",
    summary: "List the chats in which an agent's task of yours has ended since you looked",
    access: "read",
    response: z.object({
      notices: z.array(taskNoticeSchema),
      isBusy: z.boolean().describe("Another may follow soon."),
    }),
    // In this order, a task that ends between the two questions shows in one of the answers.
    handle: async ({ services, principal }) => ({
      isBusy: await hasWorkUnderWay(services, principal),
      notices: await listTaskNotices(services, principal),
    }),
  }),
  route({
    method: "DELETE",
    path: "/api/task-notices/{conversationId}",
    summary: "Mark a chat's notice as seen",
    access: "write",
    handle: ({ services, principal, params }) => dismissTaskNotice(services, principal, params.conversationId),
  }),
];
