import type { z } from "zod";
import { AppError } from "./errors";

const MAX_PROBLEMS = 5;
const MAX_PROBLEM_CHARACTERS = 500;
const SMALL_INPUT_VALUES = 2000;

type Issue = z.core.$ZodIssue;

/** What `z.validate` passes: a list or an object is given up at its first item of the wrong type. */
const stopAtFirst = { abortEarly: true } as z.core.ParseContext<Issue>;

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
  // Listing every fault of a large input takes minutes and gigabytes.
  const result = schema.safeParse(input, isSmall(input) ? undefined : stopAtFirst);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, MAX_PROBLEMS)
    .map(explain)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .map((problem) => problem.slice(0, MAX_PROBLEM_CHARACTERS));
  throw new AppError("invalid_request", `${what} is not valid. ${problems.join("; ")}`);
}
