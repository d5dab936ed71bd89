export { formatBytes } from "@/lib/contract/format-bytes";

export function formatDate(date: string | Date): string {
  return new Date(date).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function formatDateTime(date: string | Date): string {
  return new Date(date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

const relativeTime = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

/** "in 30 days", "5 minutes ago". */
export function formatRelative(date: string | Date, now = Date.now()): string {
  const minutes = Math.round((new Date(date).getTime() - now) / 60_000);
  if (minutes === 0) return "just now";
  if (Math.abs(minutes) < 60) return relativeTime.format(minutes, "minute");
  const hours = Math.round(minutes / 60);
  if (Math.abs(hours) < 24) return relativeTime.format(hours, "hour");
  const days = Math.round(hours / 24);
  if (Math.abs(days) < 90) return relativeTime.format(days, "day");
  if (Math.abs(days) < 730) return relativeTime.format(Math.round(days / 30.4), "month");
  return relativeTime.format(Math.round(days / 365), "year");
}

/** "1 file", "1,200 files". */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? singular : plural}`;
}

/** The value that a `datetime-local` input takes. */
export function toLocalInput(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** "3 of 10", or "3" where there is no limit. */
export function formatOutOf(
  used: number,
  limit: number | null,
  format = (value: number) => value.toLocaleString("en"),
) {
  return limit === null ? format(used) : `${format(used)} of ${format(limit)}`;
}

/** Completes "Files are kept …". */
export function formatRetention(days: number): string {
  return days === 0 ? "until deleted" : `for ${formatCount(days, "day")}`;
}

/** "emptiedFromBin" as "emptied from bin". */
export function formatName(camelCase: string): string {
  return camelCase.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
