export const documentLimits = {
  titleCharacters: 500,
  bodyCharacters: 5_000_000,
  /** Of lists and quotes. Word numbers nine levels. */
  depth: 9,
  tableColumns: 20,
  figures: 200,
  figureBytes: 50 * 2 ** 20,
  figurePixels: 100_000_000,
};
