const rightToLeftLetter = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

export const hasRightToLeft = (text: string) => rightToLeftLetter.test(text);

/** Goes by the first letter, as the Unicode bidirectional algorithm does. Text without letters has no direction. */
export function isRightToLeft(text: string, otherwise = false) {
  const letter = /\p{L}/u.exec(text);
  return letter ? hasRightToLeft(letter[0]) : otherwise;
}

const languages = [
  ["ja", /[\p{Script=Hiragana}\p{Script=Katakana}]/u],
  ["ko", /\p{Script=Hangul}/u],
  ["zh", /\p{Script=Han}/u],
  ["ar", /\p{Script=Arabic}/u],
  ["he", /\p{Script=Hebrew}/u],
  ["hi", /\p{Script=Devanagari}/u],
  ["th", /\p{Script=Thai}/u],
] as const;

/** The language that a text's script points to, which chooses between the Chinese, Japanese and Korean forms of a sign. */
export const guessLanguage = (text: string) => languages.find(([, script]) => script.test(text))?.[0];

/** The language of a whole document, when most of its letters are in one of those scripts. */
export function guessMainLanguage(text: string) {
  const letters = text.slice(0, 20_000).replace(/\P{L}/gu, "");
  const others = letters.replace(/[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}]/gu, "");
  return others.length * 2 > letters.length ? guessLanguage(others) : undefined;
}

/** Heads the table of contents. */
export function contentsLabel(language?: string) {
  const labels: Record<string, string> = {
    ja: "目次",
    ko: "목차",
    zh: "目录",
    ar: "المحتويات",
    he: "תוכן עניינים",
    hi: "विषय-सूची",
    th: "สารบัญ",
  };
  return labels[language ?? ""] ?? "Contents";
}

/** Stands before a figure's number. */
export function figureLabel(language?: string) {
  const labels: Record<string, string> = {
    ja: "図",
    ko: "그림",
    zh: "图",
    ar: "شكل",
    he: "איור",
    hi: "चित्र",
    th: "รูปที่",
  };
  return labels[language ?? ""] ?? "Figure";
}
