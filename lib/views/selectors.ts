import { z } from "zod";

// Selectors that several formats take. `inspect_artifact` has one field of each name, so they share one definition.

export const label = z.string().max(500).optional();

export const offset = z
  .number()
  .int()
  .min(0)
  .optional()
  .describe("From 0, in rows, entries or characters. Give a result's `nextOffset` to read on.");

export const limit = z
  .number()
  .int()
  .min(1)
  .max(1000)
  .optional()
  .describe("Table, archive: the most rows or entries to give.");

export const search = label.describe(
  "Finds what holds this: a text's lines, pages, slides, an archive's names, IFC elements.",
);

export const page = z.number().int().min(1).optional().describe("The page or slide, from 1. A search starts there.");

export const password = label.describe("Opens a protected PDF.");
