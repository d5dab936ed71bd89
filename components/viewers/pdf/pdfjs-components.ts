// The components find the library through a global, so it must be loaded first.
import "pdfjs-dist/legacy/build/pdf.mjs";

export * from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
