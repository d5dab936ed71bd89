export const pythonLimits = {
  seconds: 120,
  /** Of all its processes together. */
  memoryBytes: 2 * 2 ** 30,
  /** Threads count too. */
  processes: 64,
  /** The size of its working folder, which holds `outputs/` and temporary files. */
  diskBytes: 2 ** 30,
  inputBytes: 4 * 2 ** 30,
  outputFiles: 100,
  /** Of what it prints, on each stream. */
  printedCharacters: 8000,
};

export type PythonLimits = typeof pythonLimits;
