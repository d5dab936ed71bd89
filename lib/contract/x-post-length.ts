export const X_MAX_POST_LENGTH = 280;

const X_LINK_LENGTH = 23;
const LIGHT_CHARACTER = /[\0-\u10ff\u2000-\u200d\u2010-\u201f\u2032-\u2037]/u;
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u;

/** A post's length as X counts it: a link is 23, an emoji 2, and so is a character of most Asian scripts. */
export function xPostLength(text: string): number {
  const plain = text.normalize().replace(/https?:\/\/\S*[^\s.,;:!?)]/gi, "x".repeat(X_LINK_LENGTH));
  let length = 0;
  for (const { segment } of new Intl.Segmenter().segment(plain)) {
    if (EMOJI.test(segment)) length += 2;
    else for (const character of segment) length += LIGHT_CHARACTER.test(character) ? 1 : 2;
  }
  return length;
}
