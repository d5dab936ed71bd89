// Stands in for the package `entities` in the browser (see next.config.ts), which already knows its 20 KiB of names.

/** `reference` is one character reference, such as `&amp;`. An unknown one is given back. */
export function decodeHTMLStrict(reference: string): string {
  const box = document.createElement("textarea");
  box.innerHTML = reference;
  // Browsers also read the start of an unknown name, as in `&notit;`, and leave the rest.
  return box.value.length > 1 && box.value.endsWith(";") ? reference : box.value;
}
