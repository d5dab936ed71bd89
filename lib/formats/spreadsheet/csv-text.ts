// DuckDB is given these patterns too, so they keep to what RE2 reads.

/** A spreadsheet program takes a CSV's cell that starts so for a formula. */
export const RUNNABLE = /^[=+\-@\t\r]/;
/** A signed number, perhaps with its unit, or a dash: nothing in it can be run. */
export const HARMLESS = /^([-+][$€£¥]?[.,]?\d[\d.,]*([eE][-+]?\d+)?( ?[%$€£¥]| [\p{L}°]{1,6})?|-+|\+)$/u;

export const NEEDS_ESCAPE = new RegExp(`^(?!${HARMLESS.source})${RUNNABLE.source}`, "u");

export const escapeText = (text: string) => (NEEDS_ESCAPE.test(text) ? `'${text}` : text);
