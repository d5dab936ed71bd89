import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import type { ModelUse, UsageCounts } from "@/lib/contract/usage";

const columns = { replies: "Replies", images: "Images", inputTokens: "Tokens in", outputTokens: "Tokens out" };

export const countHeadings = Object.values(columns).map((name) => (
  <th key={name} className="text-right">
    {name}
  </th>
));

export const countCells = (counts: UsageCounts): ReactNode =>
  Object.keys(columns).map((name) => (
    <td key={name} className="text-right tabular-nums">
      {counts[name as keyof UsageCounts].toLocaleString("en")}
    </td>
  ));

export function UsageTable({ heading, models }: { heading: string; models: ModelUse["models"] }) {
  return (
    <Table label="Use by model">
      <thead>
        <tr>
          <th>{heading}</th>
          {countHeadings}
        </tr>
      </thead>
      <tbody>
        {models.map((row) => (
          <tr key={row.model}>
            <td className="whitespace-nowrap">{row.model}</td>
            {countCells(row)}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
