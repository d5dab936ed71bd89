import { z } from "zod";
import { localPathOfRendition, serveRendition } from "@/lib/artifacts/renditions";
import type { IfcOutline } from "@/lib/contract/ifc";
import { PACKET, sendPacket } from "../send-packet";
import { viewRoute } from "../view-route";
import { whenRendered } from "../when-rendered";
import { ifcIndex, ifcShapes, openIfcFiles, openIfcIndex, otherVersionOf } from "./renditions";

const FRAGMENTS = "application/octet-stream";

export const ifcRoutes = [
  viewRoute({
    name: "ifc",
    summary: "An IFC model's shapes as That Open fragments; 202 with `progress` while they are converted",
    produces: [FRAGMENTS],
    handle: ({ services, request, artifact }) =>
      whenRendered({ services, artifact }, ifcShapes(services), (shapes) =>
        serveRendition(services, request, shapes, FRAGMENTS),
      ),
  }),
  viewRoute({
    name: "ifc-outline",
    summary: "An IFC model's summary and products; 202 with `progress` while they are read",
    handle: ({ services, artifact }) =>
      whenRendered({ services, artifact }, ifcIndex(services, artifact), async (index): Promise<IfcOutline> => {
        const indexPath = await localPathOfRendition(services, index);
        return { summary: index.summary, products: await services.workers.run("listIfcProducts", { indexPath }) };
      }),
  }),
  viewRoute({
    name: "ifc-element",
    summary: "One product of an IFC model, with its properties and quantities",
    query: z.object({ stepId: z.coerce.number().int().min(0).describe("Its number in the file.") }),
    async handle({ services, artifact, query }) {
      const { indexPath } = await openIfcIndex(services, artifact);
      return services.workers.run("readIfcElement", { indexPath, id: query.stepId });
    },
  }),
  viewRoute({
    name: "ifc-changes",
    summary: "What was added, removed, moved and changed in an IFC model since another version",
    query: z.object({ minus: z.uuid().describe("The earlier version.") }),
    produces: [PACKET],
    async handle({ services, artifact, query, input }) {
      const before = await otherVersionOf(services, await input(query.minus));
      return sendPacket(
        await services.workers.run("compareIfc", { now: await openIfcFiles(services, artifact), before }),
      );
    },
  }),
];
