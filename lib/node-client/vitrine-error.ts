export class VitrineError extends Error {
  override name = "VitrineError";
  readonly code: string;
  readonly status: number | undefined;

  constructor(code: string, message: string, { status, cause }: { status?: number; cause?: unknown } = {}) {
    super(message, { cause });
    this.code = code;
    this.status = status;
  }
}

/** Whether Vitrine is away, as in a restart. A proxy answers for it then, without one of our codes. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof VitrineError)) return false;
  const isFromProxy = error.code === "unexpected_answer" && [502, 503, 504].includes(error.status ?? 0);
  return isFromProxy || ["unreachable", "unavailable", "storage_unavailable"].includes(error.code);
}
