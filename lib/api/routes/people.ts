import { z } from "zod";
import { deleteUser, previewDeletion } from "@/lib/admin/delete-user";
import {
  acceptInvitation,
  createInvitation,
  listInvitations,
  readInvitation,
  revokeInvitation,
} from "@/lib/admin/invitations";
import { listUsers, updateUser } from "@/lib/admin/manage-users";
import { changePassword } from "@/lib/auth/change-password";
import { emailSchema, passwordSchema, roles } from "@/lib/contract/account";
import {
  deletionPreviewSchema,
  invitationSchema,
  managedUserSchema,
  userChangesSchema,
  userPageSchema,
} from "@/lib/contract/admin";
import { route } from "../route";

const tokenSchema = z.object({ token: z.string().max(200) });

export const peopleRoutes = [
  route({
    method: "POST",
    path: "/api/me/password",
    summary: "Change the caller's password, which ends their sessions",
    access: "write",
    body: z.object({
      currentPassword: z.string().max(1024),
      newPassword: passwordSchema,
      revokeKeys: z.boolean().default(false).describe("Also revokes all their API keys."),
    }),
    handle: ({ services, principal, body }) => changePassword(services, principal, body),
  }),
  route({
    method: "GET",
    path: "/api/admin/users",
    summary: "List accounts by email address",
    access: "admin",
    query: z.object({
      q: z.string().trim().max(254).optional(),
      limit: z.coerce.number().int().min(1).max(200).default(50),
      cursor: z.string().max(254).optional(),
    }),
    response: userPageSchema,
    handle: ({ services, query }) => listUsers(services, query),
  }),
  route({
    method: "PATCH",
    path: "/api/admin/users/{id}",
    summary: "Change a user's role, retention, quota, limits or password, or disable them",
    access: "admin",
    body: userChangesSchema,
    response: managedUserSchema,
    handle: ({ services, principal, params, body }) => updateUser(services, principal, params.id, body),
  }),
  route({
    method: "GET",
    path: "/api/admin/users/{id}/deletion",
    summary: "Say what deleting a user would do to files and projects",
    access: "admin",
    response: deletionPreviewSchema,
    handle: ({ services, params }) => previewDeletion(services, params.id),
  }),
  route({
    method: "DELETE",
    path: "/api/admin/users/{id}",
    summary: "Delete a user and their conversations. If they have files, say what becomes of those",
    access: "admin",
    query: z.object({
      handOverTo: z.uuid().optional().describe("The user who gets their files."),
      deleteFiles: z.stringbool().optional().describe("Deletes their files for good, also from projects."),
    }),
    handle: ({ services, principal, params, query }) => deleteUser(services, principal, params.id, query),
  }),
  route({
    method: "GET",
    path: "/api/admin/invitations",
    summary: "List open invitations",
    access: "admin",
    response: z.object({ invitations: z.array(invitationSchema) }),
    handle: async ({ services }) => ({ invitations: await listInvitations(services) }),
  }),
  route({
    method: "POST",
    path: "/api/admin/invitations",
    summary: "Invite someone; the link is shown once",
    access: "admin",
    body: z.object({ email: emailSchema, role: z.enum(roles).default("user") }),
    response: invitationSchema.extend({ url: z.string() }),
    status: 201,
    handle: ({ services, principal, body }) => createInvitation(services, principal, body),
  }),
  route({
    method: "DELETE",
    path: "/api/admin/invitations/{id}",
    summary: "Withdraw an invitation",
    access: "admin",
    handle: ({ services, principal, params }) => revokeInvitation(services, principal, params.id),
  }),
  route({
    method: "GET",
    path: "/api/invitation",
    summary: "Say whom an invitation link is for",
    access: "public",
    query: tokenSchema,
    response: invitationSchema,
    handle: ({ services, query }) => readInvitation(services, query.token),
  }),
  route({
    method: "POST",
    path: "/api/invitation",
    summary: "Accept an invitation, which creates the account",
    access: "public",
    body: tokenSchema.extend({ password: passwordSchema }),
    response: managedUserSchema.pick({ id: true, email: true }),
    status: 201,
    handle: ({ services, body }) => acceptInvitation(services, body),
  }),
];
