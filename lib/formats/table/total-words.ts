import type { SheetCell } from "@/lib/contract/table";
import { cellText } from "./cells";

// A total is known by its arithmetic. These words only lower the bar, for a total of one or two rows or a rounded one.
const SUMS =
  "totals?|totale|totaal|totalt|sum|summe|summa|suma|somme|soma|ergebnis|gesamt|insgesamt|razem|celkem|összesen|yhteensä|toplam|итого|всего|合計|合计|小計|小计|総計|总计|합계";
const MEANS = "average|mean|mittelwert|durchschnitt|moyenne|promedio|平均";
const PREFIX = "(grand |sub-?|sous-|gesamt|zwischen|teil)?";

/** Found anywhere in a label. DuckDB is given it too. */
export const TOTAL_WORD = new RegExp(`${SUMS}|${MEANS}`, "i");

const AS_WORD = new RegExp(`(?<![a-z])${PREFIX}(${SUMS}|${MEANS})(?![a-z])`, "i");
const ALONE = new RegExp(String.raw`^${PREFIX}(${SUMS}|${MEANS})( ?\(.*\))?:?$`, "i");
const MEAN = new RegExp(MEANS, "i");

const labelsOf = (row: SheetCell[]) =>
  row
    .slice(0, 10)
    .map(cellText)
    .filter((text) => text.length <= 80);

/** As in `Total sales`. */
export const mentionsTotal = (row: SheetCell[]) => labelsOf(row).some((label) => AS_WORD.test(label));
/** As in `Total`, first in its row. */
export const isCalledTotal = (row: SheetCell[]) => ALONE.test(labelsOf(row).find(Boolean) ?? "");
export const isCalledMean = (row: SheetCell[]) => labelsOf(row).some((label) => MEAN.test(label));
