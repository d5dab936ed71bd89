import { buffer } from "node:stream/consumers";
import type { Database } from "@/db/database";
import { requireProjectRole } from "@/lib/access/project-access";
import { brandChangesSchema, brandSchema } from "@/lib/contract/brand";
import { findBrand, updateBrand } from "@/lib/projects/brand";
import { limitBytes } from "@/lib/resolver/limit-bytes";
import { streamBody } from "../read-request";
import { route } from "../route";

const MAX_LOGO_BYTES = 10 * 2 ** 20;

async function presentBrand(db: Database, projectId: string) {
  const { logo, ...brand } = await findBrand(db, projectId);
  return { ...brand, logoUrl: logo ? `data:image/png;base64,${logo.toString("base64")}` : null };
}

export const brandRoutes = [
  route({
    method: "GET",
    path: "/api/projects/{id}/brand",
    summary: "The logo, colour and footer of a project's documents",
    access: "read",
    response: brandSchema,
    async handle({ services: { db }, principal, params }) {
      await requireProjectRole(db, principal, params.id, "viewer");
      return presentBrand(db, params.id);
    },
  }),
  route({
    method: "PATCH",
    path: "/api/projects/{id}/brand",
    summary: "Change a project's colour or footer",
    access: "write",
    body: brandChangesSchema,
    response: brandSchema,
    async handle({ services: { db }, principal, params, body }) {
      await requireProjectRole(db, principal, params.id, "owner");
      await updateBrand(db, params.id, body);
      return presentBrand(db, params.id);
    },
  }),
  route({
    method: "PUT",
    path: "/api/projects/{id}/brand/logo",
    summary: "Set a project's logo",
    access: "write",
    consumes: ["image/*"],
    response: brandSchema,
    async handle({ services: { db, workers }, principal, params, request }) {
      await requireProjectRole(db, principal, params.id, "owner");
      const bytes = await buffer(limitBytes(streamBody(request), MAX_LOGO_BYTES));
      const logo = await workers.run("fitLogo", { bytes });
      await updateBrand(db, params.id, { logoBase64: Buffer.from(logo).toString("base64") });
      return presentBrand(db, params.id);
    },
  }),
  route({
    method: "DELETE",
    path: "/api/projects/{id}/brand/logo",
    summary: "Remove a project's logo",
    access: "write",
    async handle({ services: { db }, principal, params }) {
      await requireProjectRole(db, principal, params.id, "owner");
      await updateBrand(db, params.id, { logoBase64: null });
    },
  }),
];
