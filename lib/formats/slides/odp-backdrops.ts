// The parser reads an OpenDocument slide's own text, shapes and pictures. What lies behind them is drawn here, as SVG.

import { attributeOf } from "../office/spell-out";

const POINTS = { cm: 72 / 2.54, mm: 72 / 25.4, in: 72, pt: 1 };
const SHAPE =
  /<draw:(custom-shape|rect|ellipse|circle|polygon|path|line|connector|frame)( [^<>]*?)(?:\/>|>(.*?)<\/draw:\1>)/gs;
const MAX_STYLE_DEPTH = 10;

type Size = { width: number; height: number };
type Parts = Map<string, Buffer>;

function pointsOf(length: string) {
  const [, number = 0, unit = "pt"] = /^(-?[\d.]+)(cm|mm|in|pt)/.exec(length) ?? [];
  return Number(number) * POINTS[unit as keyof typeof POINTS];
}

const byName = (xml: string, pattern: RegExp, name: string) =>
  new Map((xml.match(pattern) ?? []).map((element) => [attributeOf(element, name), element]));

/** A shape's outline in its own box. One that needs formulas to draw becomes an ellipse or a box. */
function outlineOf(kind: string, xml: string, { width, height }: Size) {
  const drawn = attributeOf(xml, "draw:enhanced-path");
  const plain = /^[MLCZN\d\s.-]+$/.test(drawn) ? drawn.replaceAll("N", "") : attributeOf(xml, "svg:d");
  const path = kind === "polygon" ? `M ${attributeOf(xml, "draw:points")} Z` : plain;
  const view = (attributeOf(xml, "drawooo:sub-view-size") || attributeOf(xml, "svg:viewBox")).split(" ").map(Number);
  const [viewWidth, viewHeight] = view.slice(-2);
  if (path && viewWidth && viewHeight) {
    const [left, top] = ["horizontal", "vertical"].map((way) => attributeOf(xml, `draw:mirror-${way}`) === "true");
    const [across, down] = [(left ? -width : width) / viewWidth, (top ? -height : height) / viewHeight];
    const matrix = [across, 0, 0, down, left ? width : 0, top ? height : 0];
    return `<path d="${path}" transform="matrix(${matrix})" stroke-width="${1 / Math.abs(across)}"/>`;
  }
  const type = kind + attributeOf(xml, "draw:type");
  const radius = /ellipse|circle/.test(type) ? width + height : /round/.test(type) ? Math.min(width, height) / 8 : 0;
  return `<rect width="${width}" height="${height}" rx="${radius}" ry="${radius}"/>`;
}

/** An SVG for each slide: its background, and its master page's shapes and pictures. */
export function odpBackdrops(parts: Parts, size: Size): string[] {
  const [content = "", common = ""] = ["content.xml", "styles.xml"].map((name) => String(parts.get(name) ?? ""));
  const styles = byName(common + content, /<style:style [^<>]*?(?:\/>|>.*?<\/style:style>)/gs, "style:name");
  const fills = byName(common, /<draw:(gradient|fill-image) [^<>]*>/g, "draw:name");
  const masters = byName(common, /<style:master-page .*?<\/style:master-page>/gs, "style:name");
  let gradients = 0;

  /** An element's style and those that it inherits from, in one text, so that the first value found is the one in force. */
  function styleOf(tag: string) {
    const chain = [styles.get(attributeOf(tag, "draw:style-name") || attributeOf(tag, "presentation:style-name"))];
    while (chain.at(-1) && chain.length < MAX_STYLE_DEPTH)
      chain.push(styles.get(attributeOf(chain.at(-1) ?? "", "style:parent-style-name")));
    return chain.join("");
  }

  function pictureOf(tag: string, { width, height }: Size) {
    const name = attributeOf(tag, "xlink:href");
    const [type, bytes] = [/\.(png|jpe?g|gif|svg)$/i.exec(name)?.[1]?.toLowerCase(), parts.get(name)];
    if (!type || !bytes) return "";
    const href = `data:image/${type.replace("jpg", "jpeg").replace("svg", "svg+xml")};base64,${bytes.toString("base64")}`;
    return `<image width="${width}" height="${height}" preserveAspectRatio="none" href="${href}"/>`;
  }

  function paint(outline: string, style: string, box: Size) {
    const own = (name: string) => attributeOf(style, name);
    if (own("draw:fill") === "bitmap") return pictureOf(fills.get(own("draw:fill-image-name")) ?? "", box);
    const gradient = own("draw:fill") === "gradient" && fills.get(own("draw:fill-gradient-name"));
    const stroke = /solid|dash/.test(own("draw:stroke")) ? own("svg:stroke-color") || "black" : "none";
    const look = `stroke="${stroke}" fill-rule="evenodd" fill-opacity="${own("draw:opacity") || 1}"`;
    if (!gradient)
      return `<g fill="${own("draw:fill") === "solid" ? own("draw:fill-color") : "none"}" ${look}>${outline}</g>`;
    const angle = attributeOf(gradient, "draw:angle");
    // Without a unit it is in tenths of a degree.
    const turn = 90 - (Number.parseFloat(angle) || 0) / (angle.endsWith("deg") ? 1 : 10);
    const stops = ["start", "end"].map(
      (end, at) => `<stop offset="${at}" stop-color="${attributeOf(gradient, `draw:${end}-color`)}"/>`,
    );
    const id = `gradient${++gradients}`;
    return `<linearGradient id="${id}" gradientTransform="rotate(${turn} .5 .5)">${stops.join("")}</linearGradient>
      <g fill="url(#${id})" ${look}>${outline}</g>`;
  }

  function shapesOf(master: string) {
    // A master's placeholders are only patterns for those of its slides.
    const shown = master.replace(/<draw:frame [^<>]*presentation:class=.*?<\/draw:frame>|<presentation:notes.*/gs, "");
    return [...shown.matchAll(SHAPE)].map(([whole, kind = "", tag = "", inner = ""]) => {
      const at = (name: string) => pointsOf(attributeOf(tag, `svg:${name}`));
      const box = { width: at("width"), height: at("height") };
      const isLine = kind === "line" || kind === "connector";
      const outline = isLine
        ? `<path d="M ${at("x1")} ${at("y1")} L ${at("x2")} ${at("y2")}"/>`
        : outlineOf(kind, whole, box);
      const transform = attributeOf(tag, "draw:transform");
      const [, x = "", y = ""] = /translate ?\((\S+) ([^)]+)\)/.exec(transform) ?? [];
      const turn = (-Number(/rotate ?\(([^)]+)\)/.exec(transform)?.[1] ?? 0) * 180) / Math.PI;
      const picture = pictureOf(/<draw:image [^<>]*>/.exec(inner)?.[0] ?? "", box);
      const place = `translate(${at("x") + pointsOf(x)} ${at("y") + pointsOf(y)}) rotate(${turn})`;
      return `<g transform="${place}">${paint(outline, styleOf(tag), box)}${picture}</g>`;
    });
  }

  const tagOf = (element: string) => element.slice(0, element.indexOf(">"));
  return (content.match(/<draw:page [^<>]*?(?:\/>|>.*?<\/draw:page>)/gs) ?? []).map((page) => {
    gradients = 0;
    const master = masters.get(attributeOf(page, "draw:master-page-name")) ?? "";
    const style = styleOf(tagOf(page)) + styleOf(tagOf(master));
    const showsMaster = attributeOf(style, "presentation:background-objects-visible") !== "false";
    const layers = [paint(outlineOf("rect", "", size), style, size), ...(showsMaster ? shapesOf(master) : [])];
    return `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}">${layers.join("")}</svg>`;
  });
}
