// A server component must ask for a list by the same URL as the component that shows it.

export const CATALOG_PAGE_SIZE = 40;
/** Divisible by every number of columns. */
export const LIBRARY_PAGE_SIZE = 60;
export const PINNED_PAGE_SIZE = 200;
