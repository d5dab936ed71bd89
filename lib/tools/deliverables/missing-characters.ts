const MAX_LISTED = 50;

/** The part of a result that tells of characters which no font covers. */
export function reportMissingCharacters(characters: string[], advice: string) {
  if (characters.length === 0) return {};
  const missingCharacters = characters.slice(0, MAX_LISTED);
  const more = characters.length > MAX_LISTED ? ` and ${characters.length - MAX_LISTED} more` : "";
  const warning = `No font here has ${missingCharacters.join(" ")}${more}, so boxes stand in their place. ${advice}`;
  return { missingCharacters, warning };
}
