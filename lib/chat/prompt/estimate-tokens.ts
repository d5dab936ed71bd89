/** High rather than low, for any tokenizer: a token for 3.5 bytes of ASCII, and one for every other character. */
export function estimateTokens(text: string): number {
  const wide = (Buffer.byteLength(text) - text.length) / 2;
  return Math.ceil((text.length - wide) / 3.5 + wide);
}
