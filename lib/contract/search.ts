import { z } from "zod";

export const passageSchema = z.object({
  page: z.number().optional().describe("From 1, in a file that has pages or slides."),
  text: z.string(),
  marks: z.array(z.object({ start: z.number(), end: z.number() })).describe("The words of `text` that matched."),
});
export type MarkedPassage = z.infer<typeof passageSchema>;

/** What `search_artifacts` gives. `isDirect`: a person ran it in a chat, so no model words the result. */
export type SearchResult = {
  passages: { artifactId: string; fileName: string; page?: number; text: string }[];
  notSearched: { artifactId: string; fileName: string; reason: string }[];
  notes?: string[];
  isDirect?: boolean;
};
