// Limits that pages state too. This file imports nothing, so that zod stays out of the browser.

export const MIN_PASSWORD_LENGTH = 8;
export const BIN_DAYS = 7;
export const MAX_BULK_FILES = 1000;
/** Their ids fit in the 8 KB that proxies allow a request line. */
export const MAX_ZIP_FILES = 200;

/** The most that the `text` view gives at once, and so the largest JSON or HTML file that is shown formatted. */
export const MAX_TEXT_CHARACTERS = 20 * 2 ** 20;

/** How long before its expiry a file's owner is told. */
export const EXPIRY_NOTICE_DAYS = 3;

export const MAX_PERSONAL_INSTRUCTIONS_CHARACTERS = 4000;

export const chartLimits = { marks: 20_000, series: 12, categories: 200, labelCharacters: 200 };
