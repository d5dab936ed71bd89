import { lazy, useContext } from "react";
import { BrowserOnly } from "@/components/ui/browser-only";
import { CodeBlock } from "./code-block";
import { type FenceProps, FencesContext } from "./fences";

const Formula = lazy(() => import("./formula"));

export function InlineFormula({ tex }: { tex: string }) {
  return (
    <BrowserOnly fallback={<code>{tex}</code>}>
      <Formula tex={tex} />
    </BrowserOnly>
  );
}

/** A fenced block: a formula, something that an extension draws, or else code. */
export function Fence({ code, language, complete }: FenceProps & { language: string }) {
  const Drawn = useContext(FencesContext).get(language);
  const plain = <CodeBlock code={code} language={language} />;
  if (!Drawn && language !== "math") return plain;
  return (
    <BrowserOnly fallback={plain}>
      {Drawn ? <Drawn code={code} complete={complete} /> : <Formula tex={code} display />}
    </BrowserOnly>
  );
}
