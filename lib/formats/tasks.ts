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
  readPdfText: async () => (await import("./pdf/read-pdf-text")).readPdfText,
  indexIfc: async () => (await import("./ifc/index-ifc")).indexIfc,
  convertIfc: async () => (await import("./ifc/convert-ifc")).convertIfc,
  listIfcProducts: async () => (await import("./ifc/ifc-index")).listIfcProducts,
  listIfcElements: async () => (await import("./ifc/inspect-ifc")).listIfcElements,
  describeIfcElement: async () => (await import("./ifc/inspect-ifc")).describeIfcElement,
  inspectMesh: async () => (await import("./mesh/inspect-mesh")).inspectMesh,
  writeMeshSurface: async () => (await import("./mesh/view-tasks")).writeMeshSurface,
  readMeshStep: async () => (await import("./mesh/view-tasks")).readMeshStep,
  readMeshSection: async () => (await import("./mesh/view-tasks")).readMeshSection,
  readMeshRange: async () => (await import("./mesh/view-tasks")).readMeshRange,
  probeMesh: async () => (await import("./mesh/view-tasks")).probeMesh,
} satisfies Record<string, () => Promise<(input: never, context: TaskContext) => unknown>>;

export type TaskContext = {
  /** From 0 to 1. */
  reportProgress(fraction: number): void;
  /** Stops this task once it has taken `bytes` more, so that a bomb is refused long before the pool's own limit. */
  limitMemory(bytes: number): void;
};
