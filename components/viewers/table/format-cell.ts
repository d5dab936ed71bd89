import type { Cell } from "@/lib/contract/table";

const ISO_TIME = /^(\d{4}-\d\d-\d\d)T(?=\d)/;

/** As a spreadsheet shows it: 0.1 + 0.2 is 0.3. */
export function formatCell(cell: Cell | undefined): string {
  if (typeof cell === "number") return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(12)));
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return cell?.replace(ISO_TIME, "$1 ") ?? "";
}
