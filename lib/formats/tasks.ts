/**
 * The heavy functions that run in worker processes, by name: `name: async () => (await import("./file")).name`.
 * A task is `(input, context: TaskContext) => result`. Input and result are structured-cloned, so large data goes
 * by file path.
 */
export const tasks = {
  fitImage: async () => (await import("./media/fit-image")).fitImage,
  probeMedia: async () => (await import("./media/probe-media")).probeMedia,
  writeDocument: async () => (await import("./document/write-document")).writeDocument,
  listImageSources: async () => (await import("./document/markdown-tokens")).listImageSources,
  editText: async () => (await import("./edit/edit-text")).editText,
  editDocx: async () => (await import("./edit/edit-docx")).editDocx,
  extractArchive: async () => (await import("./archive/extract-archive")).extractArchive,
  fitLogo: async () => (await import("./document/read-picture")).fitLogo,
  indexTable: async () => (await import("./table/table-index")).indexTable,
  writeTableText: async () => (await import("./table/write-table-text")).writeTableText,
  queryData: async () => (await import("./sql/query-data")).queryData,
  readTableRows: async () => (await import("./table/query-table")).readTableRows,
  orderTableRows: async () => (await import("./table/query-table")).orderTableRows,
  plotTable: async () => (await import("./table/query-table")).plotTable,
  summarizeTable: async () => (await import("./table/summarize-table")).summarizeTable,
  readText: async () => (await import("./text/read-text")).readText,
  checkEncoding: async () => (await import("./text/check-encoding")).checkEncoding,
  searchText: async () => (await import("./text/search-text")).searchText,
  extractText: async () => (await import("./text/extract-text")).extractText,
  listArchive: async () => (await import("./archive/list-archive")).listArchive,
  describeImage: async () => (await import("./image/read-image")).describeImage,
  makeThumbnail: async () => (await import("./image/read-image")).makeThumbnail,
  writeSpreadsheet: async () => (await import("./spreadsheet/write-spreadsheet")).writeSpreadsheet,
  writeChart: async () => (await import("./chart/write-chart")).writeChart,
  readEmbeddedChart: async () => (await import("./chart/embedded-chart")).readEmbeddedChart,
  drawPdfPage: async () => (await import("./pdf/draw-page")).drawPdfPage,
  readPages: async () => (await import("./text/read-parts")).readPages,
  readStretch: async () => (await import("./text/read-parts")).readStretch,
  listParts: async () => (await import("./text/read-parts")).listParts,
  searchPages: async () => (await import("./text/search-parts")).searchPages,
  searchStretches: async () => (await import("./text/search-parts")).searchStretches,
  writeDocumentText: async () => (await import("./office/write-document-text")).writeDocumentText,
  writeEmbeddedFiles: async () => (await import("./office/embedded-files")).writeEmbeddedFiles,
  readEmbeddedFile: async () => (await import("./office/embedded-files")).readEmbeddedFile,
  drawFigure: async () => (await import("./office/embedded-files")).drawFigure,
  drawSlides: async () => (await import("./office/draw-as-pdf")).drawSlides,
  recognizeScans: async () => (await import("./ocr/recognize-scans")).recognizeScans,
  addRecognized: async () => (await import("./ocr/add-recognized")).addRecognized,
  drawPicture: async () => (await import("./image/read-image")).drawPicture,
  writeImageText: async () => (await import("./image/read-image")).writeImageText,
  writePdfText: async () => (await import("./pdf/write-pdf-text")).writePdfText,
  indexIfc: async () => (await import("./ifc/index-ifc")).indexIfc,
  convertIfc: async () => (await import("./ifc/convert-ifc")).convertIfc,
  listIfcProducts: async () => (await import("./ifc/ifc-index")).listIfcProducts,
  readIfcElement: async () => (await import("./ifc/ifc-index")).readIfcElement,
  listIfcElements: async () => (await import("./ifc/inspect-ifc")).listIfcElements,
  describeIfcElement: async () => (await import("./ifc/inspect-ifc")).describeIfcElement,
  inspectMesh: async () => (await import("./mesh/inspect-mesh")).inspectMesh,
  writeMeshSurface: async () => (await import("./mesh/view-tasks")).writeMeshSurface,
  readMeshStep: async () => (await import("./mesh/view-tasks")).readMeshStep,
  readMeshSection: async () => (await import("./mesh/view-tasks")).readMeshSection,
  readMeshRange: async () => (await import("./mesh/view-tasks")).readMeshRange,
  listMeshTables: async () => (await import("./mesh/mesh-tables")).listMeshTables,
  writeMeshTable: async () => (await import("./mesh/mesh-tables")).writeMeshTable,
  probeMesh: async () => (await import("./mesh/view-tasks")).probeMesh,
} satisfies Record<string, () => Promise<(input: never, context: TaskContext) => unknown>>;

export type TaskContext = {
  /** From 0 to 1. */
  reportProgress(fraction: number): void;
  /** Stops this task once it has taken `bytes` more, so that a bomb is refused long before the pool's own limit. */
  limitMemory(bytes: number): void;
};
