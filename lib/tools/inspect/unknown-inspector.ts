import { isAppError } from "@/lib/errors";
import type { Inspector } from "@/lib/views/inspector";
import { textInspector } from "@/lib/views/text/inspector";

/** Whatever its name, a file that holds text is read as text. */
export const unknownInspector: Inspector = {
  selectors: textInspector.selectors,
  async inspect(artifact, selectors, context) {
    try {
      return await textInspector.inspect(artifact, selectors, context);
    } catch (error) {
      if (!isAppError(error, "unreadable_file")) throw error;
      const note = "This is binary data in a format that cannot be read here. If it is text, save it as UTF-8.";
      return { format: "binary", note };
    }
  },
};
