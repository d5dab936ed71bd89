import type { SheetCell } from "@/lib/contract/table";
import { cellText, columnLetters } from "./cells";
import type { Merge } from "./sheet-sink";

const MAX_GROUP_ROWS = 3;

/** The row's labels by column, if merged cells make it a row of groups: `Plan` over two years, then `Actual`. */
function mergedGroups(row: SheetCell[], offset: number, merges: Merge[]): string[] | undefined {
  const across = merges.filter(({ top, left, right }) => top === offset && right > left && cellText(row[left]));
  if (across.length === 0) return undefined;
  const groups = row.map(cellText);
  for (const { left, right } of across) for (let at = left; at <= right; at++) groups[at] = cellText(row[left]);
  return groups;
}

/** Without merged cells, only repeated labels show that the row above groups them: `Inlet` over `min, max`. */
function impliedGroups(row: SheetCell[], labels: string[]): string[] | undefined {
  const groups = row.map(cellText);
  const filled = labels.filter(Boolean);
  if (new Set(filled).size === filled.length || groups.slice(1).every((group) => !group)) return undefined;
  return labels.map((_, index) => groups.slice(0, index + 1).findLast(Boolean) ?? "");
}

/** The header's labels, each led by those of the groups above it. */
export function labelsOf(top: SheetCell[][], headerRow: number, merges: Merge[], firstColumn: number): string[] {
  const header = top[headerRow] ?? [];
  let paths = (mergedGroups(header, headerRow, merges) ?? header.map(cellText)).map((label) => [label]);
  for (let offset = headerRow - 1; offset >= Math.max(0, headerRow - MAX_GROUP_ROWS); offset--) {
    const row = top[offset] ?? [];
    const isTitle = row.findLastIndex(cellText) <= firstColumn;
    const labels = paths.map((path) => path.join(" ").trim());
    const groups = isTitle ? undefined : (mergedGroups(row, offset, merges) ?? impliedGroups(row, labels));
    if (!groups) break;
    paths = Array.from({ length: Math.max(paths.length, groups.length) }, (_, at) => [
      groups[at] ?? "",
      ...(paths[at] ?? []),
    ]);
  }
  return paths.map((path) => [...new Set(path.filter(Boolean))].join(" "));
}

/** Names are never empty and never repeat, in any letter case. */
export function nameColumns(width: number, labels: string[], units: SheetCell[] = []): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, index) => {
    const label =
      labels[index]
        ?.replace(/[\s\0]+/g, " ")
        .slice(0, 200)
        .toWellFormed() || columnLetters(index);
    const unit = cellText(units[index]).replace(/^[([]|[)\]]$|^-$|\0/g, "");
    let name = unit && unit !== label ? `${label} (${unit.slice(0, 20).toWellFormed()})` : label;
    while (taken.has(name.toLowerCase())) name = `${name} (${columnLetters(index)})`;
    taken.add(name.toLowerCase());
    return name;
  });
}
