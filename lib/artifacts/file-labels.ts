import mime from "mime";
import { extensionOf } from "@/lib/contract/file-names";

const MAX_NAME_CHARACTERS = 255;
const UNKNOWN_TYPE = "application/octet-stream";

/** Control characters, and the overrides with which `txt.exe` can be made to read `exe.txt`. */
const HIDDEN = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** A name is a label: its folders are dropped, and a long one is cut before its extension. */
export function cleanFileName(name: string): string {
  const base = name.toWellFormed().replace(HIDDEN, "").split(/[/\\]/).findLast(Boolean)?.trim() ?? "";
  if (/^\.*$/.test(base)) return "file";
  const characters = [...base];
  if (characters.length <= MAX_NAME_CHARACTERS) return base;
  const suffix = /\.\w{1,16}$/.exec(base)?.[0] ?? "";
  return characters.slice(0, MAX_NAME_CHARACTERS - suffix.length).join("") + suffix;
}

/** What clients send when they do not know the type: `curl --data-binary` sends the second. */
const UNINFORMATIVE = new Set([UNKNOWN_TYPE, "application/x-www-form-urlencoded"]);
const MEDIA_TYPE = /^[a-z0-9][\w!#$&^.+-]{0,126}\/[a-z0-9][\w!#$&^.+-]{0,126}$/;

/** The declared type without its parameters, or else the one that goes with the name. */
export function cleanContentType(
  declared: string | null | undefined,
  fileName: string,
  fallback = UNKNOWN_TYPE,
): string {
  const type = declared?.split(";")[0]?.trim().toLowerCase() ?? "";
  if (MEDIA_TYPE.test(type) && !UNINFORMATIVE.has(type)) return type;
  return mime.getType(extensionOf(fileName)) ?? fallback;
}
