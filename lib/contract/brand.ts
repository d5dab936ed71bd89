import { z } from "zod";

export const brandSchema = z.object({
  color: z.string().nullable(),
  footer: z.string().nullable(),
  logoUrl: z.string().nullable().describe("A data: URL of a PNG."),
});
export type ProjectBrand = z.infer<typeof brandSchema>;

export const brandChangesSchema = z.object({
  color: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, "Give the colour as #rrggbb.")
    .toLowerCase()
    .nullish(),
  footer: z
    .string()
    .trim()
    .max(200)
    .regex(/^\P{Cc}*$/u, "Keep the footer to one line.")
    .nullish(),
});
