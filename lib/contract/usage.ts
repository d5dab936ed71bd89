import { z } from "zod";

const countsSchema = z.object({
  replies: z.number(),
  images: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
});
export type UsageCounts = z.infer<typeof countsSchema>;

export const modelUseSchema = z.object({
  days: z.array(countsSchema.extend({ day: z.string() })),
  models: z.array(countsSchema.extend({ model: z.string() })),
  users: z.array(
    countsSchema.extend({
      id: z.uuid(),
      email: z.string(),
      repliesToday: z.number(),
      imagesToday: z.number(),
      dailyReplyLimit: z.number().nullable(),
      dailyImageLimit: z.number().nullable(),
    }),
  ),
});
export type ModelUse = z.infer<typeof modelUseSchema>;

export const ownUseSchema = z.object({
  files: z.number(),
  filesInBin: z.number(),
  repliesToday: z.number(),
  imagesToday: z.number(),
  dailyReplyLimit: z.number().nullable(),
  dailyImageLimit: z.number().nullable(),
  models: modelUseSchema.shape.models.describe("The last 30 days."),
});
export type OwnUse = z.infer<typeof ownUseSchema>;
