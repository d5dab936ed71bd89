/**
 * Tokens of a text, high rather than low for any tokenizer. Small models spend a token on each digit, so a table or
 * an id costs several times what its length suggests.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  let letters = 0;
  let wasSign = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isLower = code >= 97 && code <= 122;
    const isLetter = isLower || (code >= 65 && code <= 90);
    const isSign = code > 32 && code < 128 && !isLetter && (code < 48 || code > 57);
    if (isLetter) tokens += letters === 0 ? 1 : !isLower ? 0.7 : letters >= 5 ? 0.3 : 0;
    else if (isSign) tokens += wasSign ? 0.5 : 1;
    else if (code === 32) tokens += spaceTokens(text.charCodeAt(index + 1));
    else tokens += code < 0x800 ? 1 : 1.5;
    letters = isLetter ? letters + 1 : 0;
    wasSign = isSign;
  }
  return Math.ceil(tokens);
}

/** A space joins the word that follows it, but not a number. */
const spaceTokens = (next: number) => (next >= 48 && next <= 57 ? 1 : next === 32 ? 0.2 : 0);

export const estimateJsonTokens = (value: unknown) =>
  estimateTokens(typeof value === "string" ? value : (JSON.stringify(value) ?? ""));
