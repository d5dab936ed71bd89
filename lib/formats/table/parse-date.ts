const MAX_LENGTH = 64;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const TIME = String.raw`(?:(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?)?`;
const PART = String.raw`(\d{1,4}|[a-z]{3,9})`;
const DATE = new RegExp(String.raw`^${PART}(?:[-/]|\.? |\.)${PART}(?:[-/]|[.,]? |\.)(\d{1,4})${TIME}$`, "i");
const DOTTED = /^\d+\.\d+\.\d+/;

/**
 * Milliseconds since 1970; a time without a zone counts as UTC. `dayFirst` settles `01/02/2024`, and nothing else:
 * dates with a leading year, a month's name or dots have one reading.
 */
export function parseDate(text: string, dayFirst: boolean): number | undefined {
  const match = text.length <= MAX_LENGTH ? DATE.exec(text.trim()) : null;
  if (!match) return undefined;
  const [whole, first = "", second = "", third = "", hours, minutes, seconds, half, sign, zoneHours, zoneMinutes] =
    match;
  const isDotted = DOTTED.test(whole);
  const [year, month, day] = inOrder([first, second, third], dayFirst || isDotted);
  // With dots, a short year is more often a version number.
  if (year.length !== 4 && (year.length !== 2 || isDotted)) return undefined;

  const monthIndex = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
  const century = year.length === 4 ? 0 : Number(year) < 30 ? 2000 : 1900;
  const midnight = new Date(Date.UTC(century + Number(year), monthIndex, Number(day)));
  if (midnight.getUTCMonth() !== monthIndex || midnight.getUTCDate() !== Number(day)) return undefined;
  if (hours === undefined) return midnight.getTime();
  if (Number(hours) > 24 || Number(minutes) > 59) return undefined;

  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hours);
  const zone = (Number(zoneHours ?? 0) * 60 + Number(zoneMinutes ?? 0)) * (sign === "-" ? -1 : 1);
  const elapsedSeconds = (hour * 60 + Number(minutes) - zone) * 60 + Number(seconds?.replace(",", ".") ?? 0);
  return midnight.getTime() + Math.round(elapsedSeconds * 1000);
}

type Parts = [string, string, string];

function inOrder([first, second, third]: Parts, dayFirst: boolean): Parts {
  if (/^\d{4}$/.test(first)) return [first, second, third];
  const monthLeads = /\D/.test(first) || (!dayFirst && /\d/.test(second));
  return monthLeads ? [third, first, second] : [third, second, first];
}

/** ISO 8601 without a zone, and without the time at midnight. */
export function formatDate(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, "");
}
