// Copied beside the installed package, type-checked there, and run.
import { defineAgent } from "vitrine/agent";
import { Client } from "vitrine/client";

export const sizeOf = async (id: string): Promise<number> => (await new Client().metadata(id)).sizeBytes;

export const agent = defineAgent({
  name: "counter",
  skills: [{ name: "Count" }],
  async run(context) {
    // @ts-expect-error: the context is typed
    context.noSuchMethod?.();
    await context.sendTextArtifact({ text: "one two", name: "count.txt" });
  },
});
