import { DrizzleQueryError } from "drizzle-orm";
import { type DestinationStream, pino } from "pino";
import { replaceLinksWithIds } from "@/lib/artifacts/links/link-text";
import type { Config } from "@/lib/platform/config";

const MAX_CAUSES = 4;

/** Libraries hang requests, headers and query parameters on their errors, so only these few fields are logged. */
function describeFailure(error: unknown, depth = 0): unknown {
  if (error instanceof DrizzleQueryError) return describeFailure(error.cause, depth);
  if (!(error instanceof Error)) return replaceLinksWithIds(String(error));
  return {
    type: error.name,
    code: (error as NodeJS.ErrnoException).code,
    message: replaceLinksWithIds(error.message),
    stack:
      error.name === "AppError"
        ? undefined
        : error.stack
            ?.split("\n")
            .filter((line) => /^\s+at /.test(line))
            .join("\n"),
    cause: error.cause && depth < MAX_CAUSES ? describeFailure(error.cause, depth + 1) : undefined,
  };
}

/** One JSON object a line, on standard output. */
export const createLogger = (config: Config, destination?: DestinationStream) =>
  pino(
    {
      level: config.LOG_LEVEL,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: (error) => describeFailure(error) },
    },
    destination,
  );
