/** Runs a page with no origin and no network; its route has the rules. Give it a new key for a new page. */
export function HtmlFrame({ title, html }: { title: string; html: string }) {
  return (
    <iframe
      title={title}
      src="/api/html-frame"
      sandbox="allow-scripts allow-forms"
      referrerPolicy="no-referrer"
      // Its origin is opaque, so the message cannot be addressed to it.
      onLoad={(event) => event.currentTarget.contentWindow?.postMessage(html, "*")}
      className="scheme-light absolute inset-0 size-full bg-white"
    />
  );
}
