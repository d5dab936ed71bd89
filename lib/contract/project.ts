import { z } from "zod";

export const projectRoles = ["owner", "editor", "viewer"] as const;
export type ProjectRole = (typeof projectRoles)[number];

export const isAtLeast = (role: ProjectRole, needed: ProjectRole) =>
  projectRoles.indexOf(role) <= projectRoles.indexOf(needed);

/** The least role for each action on a project's file. The file's owner may do all. */
export const roleNeededTo = { read: "viewer", write: "editor", share: "editor", delete: "owner" } as const;
export type ArtifactAction = keyof typeof roleNeededTo;

export const projectSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  description: z.string().nullable(),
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
});
export type ProjectFields = z.infer<typeof projectFieldsSchema>;
