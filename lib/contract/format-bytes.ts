const byteUnits = ["B", "KB", "MB", "GB", "TB"];

export function formatBytes(sizeBytes: number): string {
  let value = sizeBytes;
  let unit = 0;
  while (value >= 1000 && unit < byteUnits.length - 1) {
    value /= 1024;
    unit += 1;
  }
  return `${Number(value.toFixed(value < 10 ? 1 : 0))} ${byteUnits[unit]}`;
}

/** A size in a sentence: "512 bytes", "1 MB". */
export const describeSize = (sizeBytes: number) => (sizeBytes < 1024 ? `${sizeBytes} bytes` : formatBytes(sizeBytes));
