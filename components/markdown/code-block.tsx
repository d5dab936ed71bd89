import { lazy } from "react";
import { BrowserOnly } from "@/components/ui/browser-only";
import { CopyButton } from "@/components/ui/copy-button";

const HighlightedCode = lazy(() => import("./highlighted-code"));

const MAX_HIGHLIGHTED_CHARACTERS = 100_000;

export function CodeBlock({ code, language }: { code: string; language: string }) {
  const plain = <code>{code}</code>;
  const highlight = language !== "" && code.length <= MAX_HIGHLIGHTED_CHARACTERS;
  return (
    <div className="prose-block overflow-hidden rounded-xl border bg-sunken">
      <div className="flex items-center justify-between pt-1 pr-1 pl-4 text-muted text-xs">
        {language || "text"}
        <CopyButton text={code} label="Copy code" />
      </div>
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        tabIndex={0}
        className="my-0 overflow-x-auto px-4 pt-1 pb-3.5 text-[0.8125rem] leading-relaxed -outline-offset-2"
      >
        {highlight ? (
          <BrowserOnly fallback={plain}>
            <HighlightedCode code={code} language={language} />
          </BrowserOnly>
        ) : (
          plain
        )}
      </pre>
    </div>
  );
}
