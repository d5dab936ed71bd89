import { type FormatName, formats, type ViewName } from "@/lib/contract/formats";

/** The formats that these views read, so that a new format joins the forms by itself. */
export const formatsOfViews = (...views: ViewName[]): FormatName[] =>
  formats.flatMap(({ name, view }) => (view && views.includes(view) ? name : []));

export const textFormats: FormatName[] = formats.flatMap(({ name, isText }) => (isText ? name : []));
