import { GlobalWorkerOptions, getDocument, PasswordResponses } from "pdfjs-dist/legacy/build/pdf.mjs";
import { request } from "@/lib/client/api";
import { describePdfError, findPdfDamage, PDF_EDGE_BYTES } from "@/lib/formats/pdf/pdf-damage";

GlobalWorkerOptions.workerSrc = "/vendor/pdfjs/pdf.worker.min.mjs";

export type PasswordRequest = { wasWrong: boolean; submit(password: string): void };

type Options = { url: string; signal: AbortSignal; onPassword(request: PasswordRequest): void };

/** By the file's address, in this page's memory alone, so that a file unlocked in a message opens in the panel. */
const passwords = new Map<string, string>();

/** Opens a PDF that is then fetched by range, as pages need it. `signal` closes it and ends its worker. */
export async function openDocument({ url, signal, onPassword }: Options) {
  const fetchRange = async (range: string) => {
    const response = await request(url, { signal, headers: { Range: `bytes=${range}` } }).catch((error) => {
      // No range of an empty file can be served.
      if (error.status === 416) return new Response();
      throw error;
    });
    return new Uint8Array(await response.arrayBuffer());
  };
  const [head, tail] = await Promise.all([fetchRange(`0-${PDF_EDGE_BYTES - 1}`), fetchRange(`-${PDF_EDGE_BYTES}`)]);
  const damage = findPdfDamage(head, tail);
  if (damage) throw new Error(damage);
  signal.throwIfAborted();

  const loading = getDocument({
    url,
    password: passwords.get(url),
    rangeChunkSize: 256 * 1024,
    disableAutoFetch: true,
    disableStream: true,
    cMapUrl: "/vendor/pdfjs/cmaps/",
    iccUrl: "/vendor/pdfjs/iccs/",
    standardFontDataUrl: "/vendor/pdfjs/standard_fonts/",
    wasmUrl: "/vendor/pdfjs/wasm/",
    verbosity: 0,
  });
  signal.addEventListener("abort", () => loading.destroy());
  let typed: string | undefined;
  loading.onPassword = (tryPassword: PasswordRequest["submit"], reason: number) =>
    onPassword({
      wasWrong: reason === PasswordResponses.INCORRECT_PASSWORD,
      submit(password) {
        typed = password;
        tryPassword(password);
      },
    });
  try {
    const document = await loading.promise;
    if (typed) passwords.set(url, typed);
    // pdf.js's viewer asks for these as it starts, and leaves a rejection unhandled when it is closed meanwhile.
    await Promise.all([document.getPage(1), document.getMetadata()]);
    const getPage = document.getPage.bind(document);
    // Its viewer would report a page that was still loading at the close, and then try to draw it.
    document.getPage = (number) =>
      getPage(number).catch((error) => (signal.aborted ? new Promise<never>(() => {}) : Promise.reject(error)));
    return document;
  } catch (error) {
    throw describePdfError(error);
  }
}
