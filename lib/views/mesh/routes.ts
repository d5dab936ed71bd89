import { z } from "zod";
import { serveRendition } from "@/lib/artifacts/renditions";
import { variableLocations } from "@/lib/contract/mesh";
import { PACKET, sendPacket } from "../send-packet";
import { type ViewRoute, viewRoute } from "../view-route";
import { whenRendered } from "../when-rendered";
import { meshFileOf, meshSurface, openMeshSurface, otherRunOf } from "./mesh-surface";

const index = z.coerce.number().int().min(0);
const variable = z.string().max(500);
const minus = z.uuid().optional().describe("Another run, whose values are subtracted.");
const point = z
  .string()
  .max(100)
  .transform((text) => text.split(",").map(Number.parseFloat))
  .pipe(z.array(z.number()).length(3))
  .describe("x,y,z");
const stepQuery = z.object({
  minus,
  step: index.optional().describe("From 0; by default the last."),
  variable: variable.optional(),
  deform: variable.optional().describe("A nodal vector, given as displacements."),
});

type Context<Query> = Omit<Parameters<ViewRoute["handle"]>[0], "query"> & { query: Query };

/** The query with the files that it is about, as a worker takes it. */
async function requestOf<Query extends { minus?: string }>({ services, artifact, query, input }: Context<Query>) {
  const { minus, ...rest } = query;
  const other = minus === undefined ? undefined : await otherRunOf(services, await input(minus));
  return { ...rest, ...(await meshFileOf(services, artifact)), minus: other };
}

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
    async handle(context) {
      const { services, artifact } = context;
      const request = { ...(await requestOf(context)), surfacePath: await openMeshSurface(services, artifact) };
      return sendPacket(await services.workers.run("readMeshStep", request));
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
    handle: async (context) =>
      sendPacket(await context.services.workers.run("readMeshSection", await requestOf(context))),
  }),
  viewRoute({
    name: "mesh-range",
    summary: "A mesh variable's range over all steps",
    query: z.object({ variable, minus }),
    handle: async (context) => ({
      range: await context.services.workers.run("readMeshRange", await requestOf(context)),
    }),
  }),
  viewRoute({
    name: "mesh-probe",
    summary: "A node or element of a mesh, with a variable's value there at every step",
    query: z.object({ variable: variable.optional(), location: z.enum(variableLocations), index, minus }),
    handle: async (context) => context.services.workers.run("probeMesh", await requestOf(context)),
  }),
  viewRoute({
    name: "mesh-line",
    summary: "A mesh variable, interpolated along a line",
    query: z.object({
      variable,
      step: index.optional(),
      from: point,
      to: point,
      samples: index.min(2).max(1000).optional(),
      minus,
    }),
    handle: async (context) => context.services.workers.run("readMeshLine", await requestOf(context)),
  }),
];
