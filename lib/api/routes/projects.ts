import { z } from "zod";
import { emailSchema } from "@/lib/contract/account";
import { projectFieldsSchema, projectMemberSchema, projectSchema } from "@/lib/contract/project";
import { projectRoles } from "@/lib/contract/project-roles";
import { addMember, listMembers, setMemberRole } from "@/lib/projects/members";
import { createProject, deleteProject, getProject, listProjects, updateProject } from "@/lib/projects/projects";
import { route } from "../route";

export const projectRoutes = [
  route({
    method: "GET",
    path: "/api/projects",
    summary: "List the caller's projects",
    access: "read",
    response: z.object({ projects: z.array(projectSchema) }),
    handle: async ({ services, principal }) => ({ projects: await listProjects(services.db, principal) }),
  }),
  route({
    method: "POST",
    path: "/api/projects",
    summary: "Create a project, owned by the caller",
    access: "write",
    body: projectFieldsSchema,
    response: projectSchema,
    status: 201,
    handle: ({ services, principal, body }) => createProject(services, principal, body),
  }),
  route({
    method: "GET",
    path: "/api/projects/{id}",
    summary: "Describe a project",
    access: "read",
    response: projectSchema,
    handle: ({ services, principal, params }) => getProject(services.db, principal, params.id),
  }),
  route({
    method: "PATCH",
    path: "/api/projects/{id}",
    summary: "Change a project's name, description or instructions",
    access: "write",
    body: projectFieldsSchema.partial(),
    response: projectSchema,
    handle: ({ services, principal, params, body }) => updateProject(services.db, principal, params.id, body),
  }),
  route({
    method: "DELETE",
    path: "/api/projects/{id}",
    summary: "Delete a project; its files and conversations go back to their owners",
    access: "write",
    handle: ({ services, principal, params }) => deleteProject(services, principal, params.id),
  }),
  route({
    method: "GET",
    path: "/api/projects/{id}/members",
    summary: "List a project's members",
    access: "read",
    response: z.object({ members: z.array(projectMemberSchema) }),
    handle: async ({ services, principal, params }) => ({
      members: await listMembers(services.db, principal, params.id),
    }),
  }),
  route({
    method: "POST",
    path: "/api/projects/{id}/members",
    summary: "Add a member to a project",
    access: "write",
    body: z.object({ email: emailSchema, role: z.enum(projectRoles).default("editor") }),
    response: projectMemberSchema,
    status: 201,
    handle: ({ services, principal, params, body }) => addMember(services, principal, params.id, body),
  }),
  route({
    method: "PATCH",
    path: "/api/projects/{projectId}/members/{userId}",
    summary: "Change a member's role",
    access: "write",
    body: projectMemberSchema.pick({ role: true }),
    response: projectMemberSchema,
    handle: ({ services, principal, params, body }) => setMemberRole(services, principal, { ...params, ...body }),
  }),
  route({
    method: "DELETE",
    path: "/api/projects/{projectId}/members/{userId}",
    summary: "Remove a member, or leave a project",
    access: "write",
    async handle({ services, principal, params }) {
      await setMemberRole(services, principal, { ...params, role: null });
    },
  }),
];
