export type WordStyle = {
  headingLevel?: number;
  /** The `w:numPr` that numbers its paragraphs. */
  numbering?: string;
  isHidden: boolean;
};

const MAX_ANCESTORS = 20;

export const isSwitchedOn = (xml: string, tag: string) =>
  new RegExp(`<w:${tag}(?: w:val="(?:1|true|on)")?\\s*/>`).test(xml);

const settingOf = (xml: string, tag: string) => new RegExp(`<w:${tag} w:val="([^"]*)"`).exec(xml)?.[1];

/** By id, with what each inherits. An id is in the author's language, and only the name is always `heading 1`. */
export function readWordStyles(stylesXml: string): Map<string, WordStyle> {
  const definitions = new Map(
    stylesXml.split("<w:style ").map((xml) => [/w:styleId="([^"]*)"/.exec(xml)?.[1] ?? "", xml]),
  );
  function resolve(xml: string): WordStyle {
    let lineage = xml;
    for (let parent: string | undefined = xml, depth = 0; parent && depth < MAX_ANCESTORS; depth++) {
      parent = definitions.get(settingOf(parent, "basedOn") ?? "\0");
      lineage += parent ?? "";
    }
    const named = /^heading (\d)$/i.exec(settingOf(xml, "name") ?? "")?.[1];
    const level = named ? Number(named) : Number(settingOf(lineage, "outlineLvl") ?? 9) + 1;
    const [list = "0", depth = "0"] = [settingOf(lineage, "numId"), settingOf(lineage, "ilvl")];
    return {
      headingLevel: level <= 9 ? level : undefined,
      numbering: list === "0" ? undefined : `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${list}"/></w:numPr>`,
      isHidden: isSwitchedOn(xml, "vanish"),
    };
  }
  return new Map([...definitions].map(([id, xml]) => [id, resolve(xml)]));
}
