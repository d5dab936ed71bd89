import assert from "node:assert/strict";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

type Files = Record<string, string | Uint8Array>;

/** What came of a task's last message. */
export type Outcome = {
  /** The reply's text, without the model's reasoning. */
  text: string;
  /** The files that the reply made, oldest first. */
  artifacts: ArtifactMetadata[];
  calls: { name: string; input: unknown; output?: unknown; errorText?: string }[];
  /** The newest file of the reply whose name matches. The task fails if there is none. */
  made(name: RegExp): Promise<{ artifact: ArtifactMetadata; bytes: Buffer }>;
  /** Runs a tool as the same user, such as `inspect_artifact` on what was made. */
  tool(name: string, input: object): Promise<Record<string, unknown>>;
};

/** Something that a person asks in a new chat. A file of eval/tasks exports a list of them as `tasks`. */
export type Task = {
  name: string;
  /** Attached to the first message, by name. */
  files?(): Files | Promise<Files>;
  /** One message, or several in turn. */
  ask: string | string[];
  /** The task is skipped on an installation that lacks one of these tools. */
  needs?: string[];
  /** Throws, with a short reason, if the outcome is wrong. It judges the result, not the way to it. */
  check(outcome: Outcome): unknown;
};

/** A check that the reply holds this number, with or without thousands separators, within `tolerance`. */
export const saysNumber =
  (expected: number, tolerance = 0) =>
  ({ text }: Pick<Outcome, "text">) => {
    const numbers = text.replace(/(?<=\d)[,\u202f](?=\d{3}\b)/g, "").match(/(?<!\w)-?\d+(\.\d+)?(e[-+]?\d+)?/gi) ?? [];
    const isSaid = numbers.some((number) => Math.abs(Number(number) - expected) <= tolerance);
    assert(isSaid, `The reply does not say ${expected}.`);
  };

/** A check that the reply matches every pattern. */
export const says =
  (...patterns: RegExp[]) =>
  ({ text }: Pick<Outcome, "text">) => {
    for (const pattern of patterns) assert(pattern.test(text), `The reply does not match ${pattern}.`);
  };
