import type { z } from "zod";
import type { Tool } from "../define-tool";

/** A tool that another program runs, so that its input leaves Vitrine. */
export type OutsideTool<Schema extends z.ZodType = z.ZodType> = Tool<Schema> & {
  /** For people: "the agent solver". */
  recipient: string;
  askBeforeRunning?: boolean;
  /** The artifacts that this input would send out. */
  filesOf(input: z.output<Schema>): string[] | Promise<string[]>;
};
