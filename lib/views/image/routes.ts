import { localPathOf } from "@/lib/artifacts/open-artifact";
import { chartSchema } from "@/lib/contract/chart";
import { viewRoute } from "../view-route";

export const chartRoutes = [
  viewRoute({
    name: "chart",
    summary: "The data of a picture made by generate_chart",
    response: chartSchema,
    handle: async ({ services, artifact, request }) =>
      services.workers.run(
        "readEmbeddedChart",
        { path: await localPathOf(services, artifact) },
        { signal: request.signal },
      ),
  }),
];
