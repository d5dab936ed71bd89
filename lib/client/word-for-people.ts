import { formatName } from "./format";

type Labels = Record<string, string>;

const INVALID = /^.{1,80}? is not valid\. (?=\S)/;
const count = (digits: string) => Number(digits).toLocaleString("en");

/** What the validator says of a value, and what a person is told after the field's name. */
const problems: [RegExp, (...parts: string[]) => string][] = [
  [/^Too big: expected string to have <=?(\d+)/, (most) => `can have at most ${count(most)} characters`],
  [/^Too big: expected \w+ to have <=?(\d+)/, (most) => `can have at most ${count(most)} items`],
  [/^Too small: expected \w+ to have >=1 /, () => "cannot be empty"],
  [/^Too small: expected \w+ to have >=?(\d+) (\w+)/, (least, what) => `needs at least ${count(least)} ${what}`],
  [/^Too (?:big|small): expected \w+ to have exactly (\d+) (\w+)/, (all, what) => `needs exactly ${all} ${what}`],
  [
    /^Too big: expected \w+ to be <(=?)(-?[\d.]+)/,
    (orEqual, most) => `must be ${orEqual ? "at most" : "less than"} ${count(most)}`,
  ],
  [
    /^Too small: expected \w+ to be >(=?)(-?[\d.]+)/,
    (orEqual, least) => `must be ${orEqual ? "at least" : "more than"} ${count(least)}`,
  ],
  [/^Invalid input: expected .*received (undefined|null)/, () => "is needed"],
  [/^Invalid input: expected int/, () => "must be a whole number"],
  [/^Invalid input: expected number/, () => "must be a number"],
  [
    /^Invalid option: expected one of (.*)/,
    (options) => `must be one of ${options.replaceAll('"', "").replaceAll("|", ", ")}`,
  ],
  [/^Invalid email/, () => "must be an e-mail address"],
  [/^Invalid URL/, () => "must be a whole web address, with https://"],
  [/^Invalid ISO date/, () => "must be a date"],
  [/^Invalid (input|string|UUID)/, () => "is not in the form that is expected"],
  [/^(must .*)/, (rest) => rest],
];

const pageLabels: Labels = {
  assetRetentionDays: "Days to keep files",
  quotaBytes: "Storage limit",
  expiresAt: "Expiry",
  q: "The search",
};

function labelOf(name: string, labels: Labels) {
  const known = [labels, pageLabels].find((names) => Object.hasOwn(names, name))?.[name];
  const words = formatName(name)
    .replace(/artifact id/, "file")
    .replace(/ ids?$/, "")
    .replace(/\burl\b/, "URL");
  return known ?? words.charAt(0).toUpperCase() + words.slice(1);
}

function wordProblem(problem: string, labels: Labels) {
  const [, path = "", said = problem] = /^([\w.]+): (.*)$/s.exec(problem) ?? [];
  const name = path.split(".").findLast((part) => !/^\d+$/.test(part));
  const label = name ? labelOf(name, labels) : "The value";
  for (const [pattern, word] of problems) {
    const match = pattern.exec(said);
    if (match) return `${label} ${word(...match.slice(1))}.`;
  }
  return `${name ? `${label}: ` : ""}${said.replace(/(?<![.?!])$/, ".")}`;
}

/**
 * The server words its errors for programs and models, which need the names of fields. This says the same to a person.
 * `labels` are the words that their form has for those fields.
 */
export function wordForPeople(message: string, labels: Labels = {}): string {
  if (message.startsWith("Sign in, or send an API key")) return "You are signed out. Sign in to go on.";
  const worded = INVALID.test(message)
    ? message
        .replace(INVALID, "")
        .split(/; (?=[\w.]+: )/)
        .map((problem) => wordProblem(problem, labels))
        .join(" ")
    : message;
  return worded
    .replace(/(?<=\.) [^."]*\binspect_artifact\b[^."]*\./g, "")
    .replace(
      /(?<!(?:column|sheet|table|variable) )["`](\w+)["`]/g,
      (quoted, name: string, at: number, whole: string) => {
        // A list of the file's own names may hold one that is also a field's.
        const isListed = /\b(are|do:|JSON:) "/.test(whole.slice(0, at + 1));
        return Object.hasOwn(labels, name) && !isListed ? `“${labels[name]}”` : quoted;
      },
    );
}
