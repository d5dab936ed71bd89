import { z } from "zod";
import { AppError } from "./errors";

const MAX_PROBLEMS = 5;
const MAX_PROBLEM_CHARACTERS = 500;
const SMALL_INPUT_VALUES = 2000;

type Issue = z.core.$ZodIssue;

function isSmall(input: unknown) {
  const values = [input];
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    const items = Array.isArray(value) ? value : Object.values(value);
    if (values.length + items.length > SMALL_INPUT_VALUES) return false;
    values.push(...items);
  }
  return true;
}

/** Of a union, zod says only "Invalid input". This follows the alternative that fitted furthest. */
function explain(issue: Issue): Pick<Issue, "path" | "message"> {
  if (issue.code !== "invalid_union" || issue.message !== "Invalid input") return issue;
  const reasons = issue.errors.flatMap(([first]) => (first ? explain(first) : []));
  const [deepest] = reasons.toSorted((a, b) => b.path.length - a.path.length);
  if (deepest?.path.length) return { path: [...issue.path, ...deepest.path], message: deepest.message };
  const types = issue.errors.flatMap(([first]) => (first?.code === "invalid_type" ? first.expected : []));
  const isOnlyType = types.length > 0 && types.length === issue.errors.length;
  const message = isOnlyType ? `Invalid input: expected ${[...new Set(types)].join(" or ")}` : undefined;
  return { path: issue.path, message: message ?? [...new Set(reasons.map((reason) => reason.message))].join(", or ") };
}

/** Validates what a caller sent, or throws `invalid_request` naming the fields at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown, what: string): z.output<Schema> {
  // `safeParse` words every fault, which for a large input takes minutes and gigabytes. This is the same run, given up
  // at the first item of a wrong type as `z.validate` does, with words for only the first few faults.
  const context = { async: false, abortEarly: !isSmall(input) };
  const { value, issues } = schema._zod.run({ value: input, issues: [] }, context) as z.core.ParsePayload;
  if (issues.length === 0) return value as z.output<Schema>;
  const problems = issues
    .slice(0, MAX_PROBLEMS)
    .map((issue) => z.core.util.finalizeIssue(issue, context, z.core.config()))
    .map(explain)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .map((problem) => problem.slice(0, MAX_PROBLEM_CHARACTERS));
  throw new AppError("invalid_request", `${what} is not valid. ${problems.join("; ")}`);
}
