import { create as contentDisposition } from "content-disposition";
import { mediaTypeOf } from "@/lib/contract/file-names";

/** Types that no browser runs as a page. `+xml` never passes, whatever it is prefixed with. */
const INLINE_TYPES =
  /^(image\/(png|apng|jpeg|gif|webp|avif|bmp|x-icon|vnd\.microsoft\.icon)|(audio|video)\/[\w.-]+|text\/plain|application\/pdf)$/;

/** How a file is labelled, by us and by a provider's signed URL alike. */
export function servingOf(
  { fileName, contentType }: { fileName: string; contentType: string },
  { download = false } = {},
) {
  const type = !download && INLINE_TYPES.test(mediaTypeOf(contentType)) ? "inline" : "attachment";
  return {
    contentType: contentType === "text/plain" ? "text/plain; charset=utf-8" : contentType,
    contentDisposition: contentDisposition(fileName, { type }),
  };
}
