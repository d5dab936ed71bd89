import { z } from "zod";

const credentialSchema = z.object({
  name: z.string().describe("Its key in a connection's `settings`."),
  label: z.string(),
  hint: z.string().describe("Where to get it."),
  secret: z.boolean().optional(),
  optional: z.boolean().optional(),
  choices: z.array(z.string()).optional(),
});
export type Credential = z.infer<typeof credentialSchema>;

const signInSchema = z.object({ label: z.string(), credentials: z.array(credentialSchema) });

const channelGuideSchema = z.object({
  label: z.string(),
  icon: z.enum(["camera", "like", "mention", "message", "workflow"]),
  summary: z.string(),
  console: z.object({ label: z.string(), url: z.string() }).describe("Where the credentials come from."),
  signIns: z.tuple([signInSchema], signInSchema).describe("The sets of credentials that it takes."),
  recipientsHint: z.string().optional(),
});
export type ChannelGuide = z.infer<typeof channelGuideSchema>;

export const channelSchema = channelGuideSchema.extend({ service: z.string() });
export type ChannelInfo = z.infer<typeof channelSchema>;
