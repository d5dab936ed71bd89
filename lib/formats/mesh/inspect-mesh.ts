import { AppError } from "@/lib/errors";
import { describeExodus, describeOther } from "./describe-mesh";
import { hasPlace, inspectVariable, type VariableSelector } from "./inspect-variable";
import { measureSurfaces } from "./measure-surfaces";
import { checkStep, type Model, type ModelFile, openModel } from "./model";
import { createRegion, findBlocks, type Region } from "./regions";

const CAD_NOTE =
  "Measured on triangles that stand in for the exact surfaces. Flat faces are exact; curved ones are within about 0.2%.";

function describeBlock(model: Model, { blocks, weigh, bounds }: Region) {
  const whole = weigh();
  const isSurface = whole?.by === "area" && model.format !== "exodus";
  return {
    ids: blocks.slice(0, 100).map(({ id }) => id),
    name: blocks[0]!.name,
    elements: blocks.reduce((sum, { count }) => sum + count, 0),
    volume: isSurface ? measureSurfaces(model, blocks).volume : undefined,
    ...(whole && { [whole.by]: whole.size }),
    bounds: bounds(),
  };
}

/** The `exodus` and `mesh` results of `inspect_artifact`. A question about one place or block gets no overview. */
export async function inspectMesh(input: ModelFile & Partial<VariableSelector> & { block?: string | number }) {
  const model = await openModel(input);
  const { variable, block, offset = 0 } = input;
  const isProbe = hasPlace(input) || input.line !== undefined;
  if (variable === undefined && (input.history || isProbe)) {
    throw new AppError(
      "invalid_request",
      "Give `variable` as well. Inspect without selectors to see the file's variables.",
    );
  }
  const region = createRegion(model, block === undefined ? undefined : findBlocks(model, block));
  const selected = variable === undefined ? undefined : inspectVariable(model, region, { ...input, variable });
  const isOverview = !isProbe && block === undefined;
  const describe = model.format === "exodus" ? describeExodus : describeOther;
  const notes = [
    ...(selected?.notes ?? []),
    ...(model.difference?.notes(checkStep(model, input.step)) ?? []),
    ...(model.piece ? [`${model.piece} join_results makes one file of all the pieces.`] : []),
    ...(["step", "iges"].includes(model.format) ? [CAD_NOTE] : []),
  ];
  return {
    format: model.format === "exodus" ? "exodus" : "mesh",
    ...(isOverview && describe(model, input.history ? 0 : offset)),
    block: block === undefined ? undefined : describeBlock(model, region),
    ...selected,
    notes: notes.length > 0 ? notes : undefined,
  };
}
