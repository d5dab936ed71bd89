import { defineInspector } from "@/lib/views/inspector";

const MAX_CHARACTERS = 8000;

/** A citation with no body: its name, description and metadata are all that there is to read. */
export const citationInspector = defineInspector({
  selectors: {},
  async inspect({ fileName, description, metadata }) {
    const facts = Object.entries(metadata).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
    const text = [fileName, description, ...facts].filter(Boolean).join("\n");
    return { format: "text", text: text.slice(0, MAX_CHARACTERS).toWellFormed(), offset: 0, nextOffset: null };
  },
});
