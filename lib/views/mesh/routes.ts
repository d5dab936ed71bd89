import { z } from "zod";
import { ensureRendition, localPathOfRendition, serveRendition } from "@/lib/artifacts/renditions";
import { variableLocations } from "@/lib/contract/mesh";
import { viewRoute } from "../view-route";
import { whenRendered } from "../when-rendered";
import { meshFileOf, meshSurface } from "./mesh-surface";

const PACKET = "application/octet-stream";

const index = z.coerce.number().int().min(0);
const variable = z.string().max(500);
const stepQuery = z.object({
  step: index.optional().describe("From 0; by default the last."),
  variable: variable.optional(),
  deform: variable.optional().describe("A nodal vector, given as displacements."),
});

const sendPacket = (bytes: Uint8Array<ArrayBuffer>) =>
  new Response(bytes, { headers: { "Content-Type": PACKET, "Cache-Control": "no-store" } });

export const meshRoutes = [
  viewRoute({
    name: "mesh",
    summary:
      "A mesh's outer surface, blocks, sets, times, variables and first picture; 202 with `progress` while it is read",
    produces: [PACKET],
    handle: ({ services, request, artifact }) =>
      whenRendered({ services, artifact }, meshSurface(services, artifact), (surface) =>
        serveRendition(services, request, surface, PACKET),
      ),
  }),
  viewRoute({
    name: "mesh-step",
    summary: "One variable and the displacements at one step, on a mesh's surface",
    query: stepQuery,
    produces: [PACKET],
    async handle({ services, artifact, query }) {
      const surface = await ensureRendition(services, artifact, meshSurface(services, artifact));
      const surfacePath = await localPathOfRendition(services, surface);
      const file = await meshFileOf(services, artifact);
      return sendPacket(await services.workers.run("readMeshStep", { ...query, ...file, surfacePath }));
    },
  }),
  viewRoute({
    name: "mesh-section",
    summary: "Where a plane cuts a mesh's solid elements, with a variable's values",
    query: stepQuery.extend({
      axis: index.max(2),
      position: z.coerce.number().describe("In the units of the surface's positions."),
      scale: z.coerce.number().default(1).describe("Of the displacements."),
    }),
    produces: [PACKET],
    handle: async ({ services, artifact, query }) =>
      sendPacket(
        await services.workers.run("readMeshSection", { ...query, ...(await meshFileOf(services, artifact)) }),
      ),
  }),
  viewRoute({
    name: "mesh-range",
    summary: "A mesh variable's range over all steps",
    query: z.object({ variable }),
    handle: async ({ services, artifact, query }) => ({
      range: await services.workers.run("readMeshRange", { ...query, ...(await meshFileOf(services, artifact)) }),
    }),
  }),
  viewRoute({
    name: "mesh-probe",
    summary: "A node or element of a mesh, with a variable's value there at every step",
    query: z.object({ variable: variable.optional(), location: z.enum(variableLocations), index }),
    handle: async ({ services, artifact, query }) =>
      services.workers.run("probeMesh", { ...query, ...(await meshFileOf(services, artifact)) }),
  }),
];
