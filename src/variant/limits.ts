export const DEFAULT_PAGE_SIZE = 100;
/** Rows in a page, and ids in one `variants(ids:)`. */
export const MAX_PAGE_SIZE = 1_000;
