/** A file name without its extension. */
export function baseName(fileName: string): string {
  return fileName.replace(/(?<=.)\.[^.]*$/, "");
}

export async function canvasToPng(canvas: HTMLCanvasElement, fileName: string): Promise<File> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!blob) throw new Error("The browser could not make a picture of this size.");
  return new File([blob], fileName, { type: blob.type });
}

/** Hands a file that was made in the page to the browser's downloads. */
export function downloadFile(file: File) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
