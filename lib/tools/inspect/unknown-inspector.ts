import { formatOf } from "@/lib/contract/format-of";
import { isAppError } from "@/lib/errors";
import type { Inspector } from "@/lib/views/inspector";
import { textInspector } from "@/lib/views/text/inspector";

const UNKNOWN_FORMAT =
  "This is binary data in a format that cannot be read here. Export it from its program as PDF, CSV or text.";

/** Whatever its name, a file that holds text is read as text. */
export const unknownInspector: Inspector = {
  selectors: textInspector.selectors,
  async inspect(artifact, selectors, context) {
    try {
      return await textInspector.inspect(artifact, selectors, context);
    } catch (error) {
      if (!isAppError(error, "unreadable_file")) throw error;
      return { format: "binary", notes: [formatOf(artifact)?.advice ?? UNKNOWN_FORMAT] };
    }
  },
};
