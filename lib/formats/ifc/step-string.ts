const ESCAPE =
  /''|\\\\|\\X2\\((?:[\dA-F]{4})*)\\X0\\|\\X4\\((?:[\dA-F]{8})*)\\X0\\|\\X\\([\dA-F]{2})|\\S\\(''|.)|\\P([A-I])\\/gi;

/** Undoes the escapes of ISO 10303-21 in what stood between a string's quotes. */
export function decodeStepString(source: string): string {
  let codePage = "iso-8859-1";
  // Writers wrap long lines anywhere, even inside an escape.
  return source
    .replace(/[\r\n]/g, "")
    .replace(ESCAPE, (match, utf16?: string, utf32?: string, byte?: string, shifted?: string, page?: string) => {
      if (utf16 !== undefined) return Buffer.from(utf16, "hex").swap16().toString("utf16le");
      if (utf32 !== undefined) return utf32.replace(/.{8}/g, codePointOf);
      if (byte) return codePointOf(byte);
      if (shifted) return new TextDecoder(codePage).decode(Uint8Array.of(shifted.charCodeAt(0) + 128));
      if (page === undefined) return match.slice(1);
      codePage = `iso-8859-${"ABCDEFGHI".indexOf(page.toUpperCase()) + 1}`;
      return "";
    });
}

function codePointOf(hex: string): string {
  const code = Number.parseInt(hex, 16);
  return String.fromCodePoint(code > 0x10ffff ? 0xfffd : code);
}
