import { checkTextLengths } from "@/lib/actions/decide-action";
import { readLinkToken, TOKEN_PATTERN } from "@/lib/artifacts/links/link-token";
import type { ActionText } from "@/lib/contract/action";
import { AppError } from "@/lib/errors";
import type { DeliveryTool, Texts } from "../channels/channel";

export const textsByName = (texts: ActionText[]): Texts =>
  Object.fromEntries(texts.map(({ name, value }) => [name, value]));

/** For a draft's texts, and again for the approver's corrections. */
export function checkTexts(tool: DeliveryTool, texts: ActionText[], details: unknown) {
  checkTextLengths(texts);
  for (const { label, value } of texts) {
    const tokens = value.match(new RegExp(TOKEN_PATTERN, "g")) ?? [];
    if (tokens.some((token) => readLinkToken(token)?.purpose !== "share")) {
      const message = `"${label}" holds a signed link, which runs out within an hour. Use a share link.`;
      throw new AppError("invalid_request", message);
    }
  }
  tool.checkTexts?.(textsByName(texts), details);
}
