import type { OfficeAttachment } from "officeparser";
import { type Block, plainParagraph } from "@/lib/contract/document-blocks";

/** A chart stores only the points that have a value, each with its place. */
function inPlace(values: string[] = [], places?: number[]) {
  return new Map(values.map((value, at) => [places?.[at] ?? at, value]));
}

/** The numbers behind a chart: a row for each category, and a column for each series. */
export function chartTable(chart: NonNullable<OfficeAttachment["chartData"]>): Block[] {
  const labels = inPlace(chart.shownLabels ?? chart.labels, chart.labelIndexes);
  const series = chart.dataSets.flatMap((set, at) => {
    const name = set.name || `Series ${at + 1}`;
    return [
      { name: `${name} (x)`, values: inPlace(set.xValues, set.xValueIndexes) },
      { name, values: inPlace(set.shownValues ?? set.values, set.valueIndexes) },
      { name: `${name} (size)`, values: inPlace(set.bubbleSizes, set.bubbleSizeIndexes) },
    ];
  });
  const columns = [{ name: chart.xAxisTitle ?? "", values: labels }, ...series].filter(({ values }) => values.size);
  const places = [...new Set(columns.flatMap(({ values }) => [...values.keys()]))].sort((a, b) => a - b);
  const texts = [columns.map(({ name }) => name), ...places.map((at) => columns.map(({ values }) => values.get(at)))];
  const rows = texts.map((row) => row.map((text, column) => ({ column, blocks: [plainParagraph(text ?? "")] })));
  return places.length > 0 ? [{ type: "table", rows }] : [];
}
