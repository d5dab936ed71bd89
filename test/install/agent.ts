// Copied beside the installed package, type-checked there, and run.
import { defineAgent } from "vitrine/agent";

export const agent = defineAgent({
  name: "counter",
  skills: [{ name: "Count" }],
  async run(context) {
    // @ts-expect-error: the context is typed
    context.noSuchMethod?.();
    await context.sendTextArtifact({ text: "one two", name: "count.txt" });
  },
});
