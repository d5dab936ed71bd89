import { AppError, isAppError } from "@/lib/errors";

/** How much of each end of a file `findPdfDamage` wants. Mail gateways and signers add bytes before and after a PDF. */
export const PDF_EDGE_BYTES = 16 * 1024;

/**
 * Why a file with this beginning and end is no whole PDF, if it is not. pdf.js would rebuild what it can of a cut-off
 * file, and pass that off as the document.
 */
export function findPdfDamage(head: Uint8Array, tail: Uint8Array): string | undefined {
  const decoder = new TextDecoder("latin1");
  if (head.length === 0) return "This file is empty.";
  if (!decoder.decode(head).includes("%PDF-")) return "This is not a PDF file. Check that its extension is right.";

  // Some writers pad a file with NULs to a round size.
  const ending = decoder.decode(tail).replaceAll("\0", "");
  if (ending !== "" && !/%%EOF|startxref/.test(ending)) {
    return "This PDF is cut off: its end is missing. Upload the whole file again.";
  }
}

/** Translates a failure of pdf.js. */
export function describePdfError(error: unknown, password?: string): AppError {
  if (isAppError(error)) return error;
  const { name, message } = error as Error;
  if (name === "PasswordException") {
    return new AppError(
      "password_required",
      password ? "That password does not open this PDF." : "This PDF is protected. Give its password to read it.",
    );
  }
  return new AppError("unreadable_file", `This PDF is damaged: ${message}`, { cause: error });
}
