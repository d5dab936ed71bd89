import type PptxGenJS from "pptxgenjs";
import { lighten } from "../colors";
import type { Design, Picture } from "../document/tree";

/** In points, like every length in this folder. */
export type Box = { x: number; y: number; w: number; h: number };

export const SLIDE = { w: 960, h: 540 };
export const INK = "#1f2328";
export const MUTED = "#57606a";

export const boxes = {
  title: { x: 54, y: 26, w: 852, h: 72 },
  body: { x: 54, y: 124, w: 852, h: 366 },
  left: { x: 54, y: 124, w: 372, h: 366 },
  right: { x: 450, y: 124, w: 456, h: 366 },
  opening: { x: 80, y: 130, w: 800, h: 180 },
  subtitle: { x: 80, y: 346, w: 800, h: 104 },
} satisfies Record<string, Box>;

export type LayoutName = "Title Slide" | "Section Header" | "Title and Content" | "Content with Picture" | "Title Only";

export const inInches = ({ x, y, w, h }: Box) => ({ x: x / 72, y: y / 72, w: w / 72, h: h / 72 });
export const hex = (color: string) => color.slice(1).toUpperCase();
export const dataOf = ({ type, data }: Picture) =>
  `image/${type === "jpg" ? "jpeg" : "png"};base64,${data.toString("base64")}`;

/** As large as fits, in the middle of the box. A small picture grows to at most twice its size. */
export function centre({ width, height }: Picture, box: Box): Box {
  const scale = Math.min(1.5, box.w / width, box.h / height);
  const [w, h] = [width * scale, height * scale];
  return { x: box.x + (box.w - w) / 2, y: box.y + (box.h - h) / 2, w, h };
}

/** Real layouts with placeholders, so that the deck has an outline and new slides look like the others. */
export function defineLayouts(deck: PptxGenJS, { color, footer, logo }: Design) {
  const rect = (box: Box, fill: string) => ({ rect: { ...inInches(box), fill: { color: fill } } });
  const placeholder = (type: "title" | "body", box: Box, style: PptxGenJS.TextPropsOptions) => ({
    placeholder: { options: { ...style, name: type, type, ...inInches(box), margin: 0 }, text: "" },
  });
  const logoIn = (box: Box) => {
    if (!logo) return [];
    const fitted = centre(logo, box);
    return [{ image: { data: dataOf(logo), ...inInches({ ...fitted, x: box.x + box.w - fitted.w }) } }];
  };
  const small = { fontSize: 10, color: hex(MUTED), margin: 0 };
  const foot = [
    ...(footer
      ? [{ text: { text: footer, options: { ...small, ...inInches({ x: 94, y: 504, w: 690, h: 22 }) } } }]
      : []),
    ...logoIn({ x: 796, y: 500, w: 110, h: 28 }),
  ];
  const slideNumber = { ...small, ...inInches({ x: 54, y: 504, w: 36, h: 22 }), valign: "middle" as const };
  const title = { bold: true, color: "accent1", valign: "bottom", align: "left" } as const;
  const heading = [
    placeholder("title", boxes.title, { ...title, fontSize: 30 }),
    rect({ x: 54, y: 104, w: 64, h: 3 }, "accent1"),
  ];
  const body = (box: Box) => placeholder("body", box, { fontSize: 22, color: hex(INK), valign: "top" });
  const layouts: Record<LayoutName, Omit<PptxGenJS.SlideMasterProps, "title">> = {
    "Title Slide": {
      objects: [
        rect({ x: 0, y: 0, w: SLIDE.w, h: 324 }, "accent1"),
        placeholder("title", { ...boxes.opening, y: 110 }, { ...title, fontSize: 44, color: "FFFFFF" }),
        placeholder("body", boxes.subtitle, { fontSize: 22, color: hex(MUTED), valign: "top" }),
        ...logoIn({ x: 700, y: 462, w: 180, h: 48 }),
      ],
    },
    "Section Header": {
      background: { color: hex(lighten(color, 0.92)) },
      objects: [
        placeholder("title", boxes.opening, { ...title, fontSize: 40 }),
        rect({ x: 80, y: 324, w: 96, h: 4 }, "accent1"),
        ...foot,
      ],
      slideNumber,
    },
    "Title and Content": { objects: [...heading, body(boxes.body), ...foot], slideNumber },
    "Content with Picture": { objects: [...heading, body(boxes.left), ...foot], slideNumber },
    "Title Only": { objects: [...heading, ...foot], slideNumber },
  };
  for (const [name, layout] of Object.entries(layouts)) deck.defineSlideMaster({ title: name, ...layout });
}
