import { formatName } from "./format";

/** A field without a label of its own is worded from its name. */
export type Labels = Record<string, string | undefined>;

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
  sql: "SQL",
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

/** Advice that only a model can follow, and words that only a program uses. */
const advice: [RegExp, string][] = [
  [/,? or give (?:inspect_artifact |`encoding` to inspect_artifact).*?(?=, then |, and try again|\.$)/g, ""],
  [/, or use inspect_artifact\b/g, ""],
  [/(?<=\.) [^."]*\binspect_artifact\b[^.]*\./g, ""],
  [/\bGive render_view a `figure` number to see one\./g, "/render_view shows one by its number."],
  [/\bInspect without selectors\b/g, "Choose only the file"],
  [/ ?\((?:link|media)?[aA]rtifactIds?\)/g, ""],
  [/\bGive either artifactId or (\w+)Url\b/g, "Give either a file or the $1's URL"],
  [/\bSet connectionId to\b/g, "Set the account to"],
  [/\bLeave projectId out\b/g, "Choose no project"],
  [/\bUse the scope "conversation" or "library"/g, "Look in this conversation, or in your whole library"],
  [/^(?:Binder|Catalog|Conversion|Parser) Error: /, ""],
  [/\bCandidate bindings: (.*)/, "Did you mean $1?"],
];

/** A person knows a tool as its slash command. In quotes, such a word is a name from their own file. */
const TOOL_NAME =
  /(?<=^|[\s(])(?:generate_(?:image|audio|video|document|spreadsheet|chart|zip)|[a-z]+_artifacts?|query_data|render_view|run_python|join_results|extract_archive|edit_image)(?=[\s,)]|\.(?!\w)|$)/g;

/**
 * The server words its errors and notes for programs and models, which need the names of fields and tools. This says
 * the same to a person. A field stands in backticks, and `labels` are the words that their form has for each.
 * What stands in double quotes is from their own file, and stays as it is.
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
  return advice
    .reduce((text, [pattern, words]) => text.replace(pattern, words), worded)
    .replace(TOOL_NAME, "/$&")
    .replace(/`(\w+)`/g, (_quoted, name: string) => `“${labelOf(name, labels)}”`)
    .trim();
}
