const MAX_LENGTH = 64;
const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"];

const TIME = String.raw`(?:(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?)?`;
const PART = String.raw`(\d{1,4}|\p{L}{3,10})`;
const DATE = new RegExp(String.raw`^${PART}(?:[-/]|\.? |\.)${PART}(?:[-/]|[.,]? |\.)(\d{1,4})${TIME}$`, "iu");
const DOTTED = /^\d+\.\d+\.\d+/;
const EAST_ASIAN = /^(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]/;

let months: Map<string, number> | undefined;

/** From 0, by a month's name or any beginning of it that no other month shares. */
function monthNamed(name: string): number {
  if (!months) {
    months = new Map([["mrz", 2]]);
    for (const language of LANGUAGES) {
      const { format } = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
      for (let month = 0; month < 12; month++) {
        const whole = format(Date.UTC(2001, month)).toLowerCase();
        for (let length = 3; length <= whole.length; length++) {
          const start = whole.slice(0, length);
          months.set(start, (months.get(start) ?? month) === month ? month : -1);
        }
      }
    }
  }
  return months.get(name.toLowerCase()) ?? -1;
}

/**
 * Milliseconds since 1970; a time without a zone counts as UTC. `dayFirst` settles `01/02/2024`, and nothing else:
 * dates with a leading year, a month's name or dots have one reading.
 */
export function parseDate(text: string, dayFirst: boolean): number | undefined {
  const match = text.length <= MAX_LENGTH ? DATE.exec(text.trim().replace(EAST_ASIAN, "$1-$2-$3")) : null;
  if (!match) return undefined;
  const [whole, first = "", second = "", third = "", hours, minutes, seconds, half, sign, zoneHours, zoneMinutes] =
    match;
  const isDotted = DOTTED.test(whole);
  const [year, month, day] = inOrder([first, second, third], dayFirst || isDotted);
  // `28.12.23` is a date, and `1.2.10` more often a version number.
  const isVersion = isDotted && (day.length < 2 || month.length < 2);
  if (year.length !== 4 && (year.length !== 2 || isVersion)) return undefined;

  const monthIndex = /\d/.test(month) ? Number(month) - 1 : monthNamed(month);
  const century = year.length === 4 ? 0 : Number(year) < 30 ? 2000 : 1900;
  // Date.UTC would take the year 0001 for 1901.
  const midnight = new Date(new Date(0).setUTCFullYear(century + Number(year), monthIndex, Number(day)));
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

export const DAY_MILLISECONDS = 86_400_000;

/** ISO 8601 without a zone, and without the time at midnight. */
export function formatDate(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, "");
}
