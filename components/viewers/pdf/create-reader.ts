import { AnnotationEditorType, AnnotationMode, type PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { OcrLayer } from "@/lib/formats/text/text-parts";
import { createFontFallback } from "./fallback-fonts";
import { addOcrLayers } from "./ocr-layer";
import { EventBus, LinkTarget, PDFFindController, PDFLinkService, PDFViewer } from "./pdfjs-components";

export type Reader = {
  document: PDFDocumentProxy;
  viewer: PDFViewer;
  events: EventBus;
  links: PDFLinkService;
  /** Adds the text of scanned pages, and then sends the event `ocradded`. */
  addOcr(pages: (OcrLayer & { page: number })[]): void;
};

type Options = {
  container: HTMLDivElement;
  document: PDFDocumentProxy;
  /** A number, or one of pdf.js's ways to fit, such as `page-width`. */
  zoom: string;
  signal: AbortSignal;
  onError(error: unknown): void;
};

/** pdf.js's own page list, which draws only the pages in view and keeps a few. It lasts until `signal`. */
export function createReader({ container, document, zoom, signal, onError }: Options): Reader {
  const events = new EventBus();
  const links = new PDFLinkService({
    // On the viewer's bus it would focus a link's page once that is drawn, which scrolls there again, and off the target.
    eventBus: new EventBus(),
    externalLinkTarget: LinkTarget.BLANK,
    ignoreDestinationZoom: true,
  });
  const options = {
    container,
    eventBus: events,
    linkService: links,
    findController: new PDFFindController({ eventBus: events, linkService: links }),
    removePageBorders: true,
    // An artifact never changes, so forms are shown and not filled in.
    annotationMode: AnnotationMode.ENABLE,
    annotationEditorMode: AnnotationEditorType.DISABLE,
    imageResourcesPath: "/vendor/pdfjs/images/",
    abortSignal: signal,
  };
  const viewer = new PDFViewer(options);
  links.setViewer(viewer);

  const refit = () => {
    if (viewer.pagesCount === 0 || container.clientWidth === 0) return;
    viewer.currentScaleValue = viewer.currentScaleValue || zoom;
    viewer.update();
  };
  const resizes = new ResizeObserver(refit);
  events.on("pagesinit", () => resizes.observe(container));

  const addFallbackFonts = createFontFallback(signal);
  events.on("pagerendered", async ({ pageNumber, error }: { pageNumber: number; error?: Error }) => {
    if (error && document.numPages === 1) return onError(new Error(`This PDF is damaged: ${error.message}`));
    // Without its fallback, a page stays as the computer's own fonts drew it.
    const changed = await document
      .getPage(pageNumber)
      .then(addFallbackFonts)
      .catch(() => false);
    if (changed && !signal.aborted) viewer.refresh();
  });

  signal.addEventListener("abort", () => {
    resizes.disconnect();
    viewer.setDocument(null);
  });
  const layers = addOcrLayers(document);
  function addOcr(pages: (OcrLayer & { page: number })[]) {
    for (const layer of pages) {
      layers.set(layer.page, layer);
      viewer.getPageView(layer.page - 1)?.reset();
    }
    // This makes it forget the text that it has searched.
    options.findController.setDocument(document);
    viewer.update();
    events.dispatch("ocradded", {});
  }
  viewer.setDocument(document);
  links.setDocument(document);
  return { document, viewer, events, links, addOcr };
}
