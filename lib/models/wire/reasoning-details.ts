import type { MetadataExtractor } from "@ai-sdk/openai-compatible";
import type { JSONValue } from "ai";

type Detail = {
  type?: string;
  index?: number;
  text?: string;
  summary?: string;
  [field: string]: JSONValue | undefined;
};
type Chunk = { choices?: { delta?: { reasoning_details?: Detail[] } }[] };

/** A block of text arrives in pieces, and its signature with the last. */
function addDetail(details: Detail[], piece: Detail) {
  const last = details.at(-1);
  const field = piece.type === "reasoning.text" ? "text" : piece.type === "reasoning.summary" ? "summary" : undefined;
  if (!field || !last || last.type !== piece.type || last.index !== piece.index) return void details.push({ ...piece });
  const given = Object.fromEntries(Object.entries(piece).filter(([, value]) => value));
  Object.assign(last, given, { [field]: (last[field] ?? "") + (piece[field] ?? "") });
}

/** Gathers OpenRouter's `reasoning_details`, without which Gemini and Claude refuse the result of their own call. */
export const reasoningDetailsExtractor: MetadataExtractor = {
  extractMetadata: async () => undefined,
  createStreamExtractor() {
    const details: Detail[] = [];
    return {
      processChunk(chunk) {
        const pieces = (chunk as Chunk | null)?.choices?.[0]?.delta?.reasoning_details;
        if (Array.isArray(pieces)) for (const piece of pieces) addDetail(details, piece);
      },
      buildMetadata: () => (details.length > 0 ? { openaiCompatible: { reasoning_details: details } } : undefined),
    };
  },
};
