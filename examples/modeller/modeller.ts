import { defineAgent } from "vitrine/agent";
import { withTemporaryFile } from "../with-temporary-file.ts";
import { BILL_OF_QUANTITIES, billOfQuantities } from "./bill-of-quantities.ts";
import { design } from "./design.ts";
import { readDimensions } from "./read-dimensions.ts";
import { writeIfc } from "./write-ifc.ts";

export const modeller = defineAgent({
  name: "modeller",
  description: "Writes an IFC model of a vessel or a small building, with a bill of quantities.",
  skills: [
    {
      name: "Model a vessel",
      description: 'params, in metres: shape "vessel", diameter (inside), height, wallThickness (0.1).',
      examples: ["A vessel with diameter 2 m, height 4 m and a 120 mm wall"],
    },
    {
      name: "Model a building",
      description:
        'params, in metres: shape "building", length, width, storeys (2), storeyHeight (3), wallThickness (0.3).',
      examples: ["A building 12 m long and 8 m wide with 3 storeys"],
    },
  ],
  async run({ message, history, params, sendFile, sendJsonArtifact, sendStatusUpdate }) {
    const dimensions = readDimensions(params, [message, ...history].join("\n"));
    if ("question" in dimensions) return sendStatusUpdate({ state: "input-required", message: dimensions.question });

    const model = design(dimensions);
    await sendStatusUpdate({ message: `Writing ${model.elements.length} elements` });
    await withTemporaryFile(`${dimensions.shape}.ifc`, writeIfc(model), (path) =>
      sendFile({ path, mimeType: "model/ifc", tags: ["ifc"], metadata: { dimensions } }),
    );
    const bill = billOfQuantities(dimensions, model);
    await sendJsonArtifact({ name: "bill-of-quantities.json", payload: bill, jsonType: BILL_OF_QUANTITIES });
    return `Modelled the ${dimensions.shape}: ${model.elements.length} elements, ${(bill.totalMassKg / 1000).toFixed(1)} t in all.`;
  },
});
