import { z } from "zod";
import { projectRoles } from "./project-roles";

export const projectSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  description: z.string().nullable(),
  instructions: z.string().nullable(),
  role: z.enum(projectRoles).describe("The caller's role."),
  members: z.number(),
  createdAt: z.string(),
});
export type Project = z.infer<typeof projectSchema>;

export const projectMemberSchema = z.object({ userId: z.uuid(), email: z.string(), role: z.enum(projectRoles) });
export type ProjectMember = z.infer<typeof projectMemberSchema>;

export const projectFieldsSchema = z.object({
  name: z.string().trim().min(1).max(200),
  description: z.string().trim().max(4000).nullish(),
  instructions: z.string().trim().max(8000).nullish().describe("The assistant follows them in the project's chats."),
});
export type ProjectFields = z.infer<typeof projectFieldsSchema>;
