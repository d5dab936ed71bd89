import type { DatePeriod } from "@/lib/contract/chart";
import { AppError } from "@/lib/errors";
import type { ChartColumn } from "./chart-columns";

function startOf(time: number, period: DatePeriod): number {
  const date = new Date(time);
  date.setUTCHours(0, 0, 0, 0);
  if (period === "day") return date.getTime();
  if (period === "week") return date.setUTCDate(date.getUTCDate() - ((date.getUTCDay() + 6) % 7));
  const months = { month: 1, quarter: 3, year: 12 }[period];
  return date.setUTCMonth(date.getUTCMonth() - (date.getUTCMonth() % months), 1);
}

/** Each date as the start of its period. Weeks begin on Monday. */
export function groupDates({ name, label, scale, values }: ChartColumn, period: DatePeriod): ChartColumn {
  if (scale !== "date") {
    throw new AppError("invalid_request", `\`groupDates\` needs dates in \`x\`, and "${name}" is not read as dates.`);
  }
  return {
    name,
    label,
    scale,
    values: values.map((time) => (typeof time === "number" ? startOf(time, period) : time)),
  };
}
