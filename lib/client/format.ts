const byteUnits = ["B", "KB", "MB", "GB", "TB"];

export function formatBytes(sizeBytes: number): string {
  let value = sizeBytes;
  let unit = 0;
  while (value >= 1000 && unit < byteUnits.length - 1) {
    value /= 1024;
    unit += 1;
  }
  return `${Number(value.toFixed(value < 10 ? 1 : 0))} ${byteUnits[unit]}`;
}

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
