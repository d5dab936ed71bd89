const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
const CITATION = `artifact:(${UUID})#(?:(?:page|slide)=([1-9]\\d{0,5})\\b)?[^\\s()]*`;

export type Citation = { id: string; page?: number };

const toCitation = ([, id = "", page]: RegExpExecArray): Citation => ({
  id: id.toLowerCase(),
  page: Number(page) || undefined,
});

/** `artifact:{id}#page=12` cites a page. Any other fragment, such as `#passage`, cites a file that has no pages. */
export function citationOf(address: string) {
  const match = new RegExp(`^${CITATION}$`, "i").exec(address);
  return match ? toCitation(match) : undefined;
}

export const citationsIn = (text: string) => [...text.matchAll(new RegExp(CITATION, "gi"))].map(toCitation);
