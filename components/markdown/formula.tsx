import "katex/dist/katex.min.css";
import katex from "katex";
import { useLayoutEffect, useRef } from "react";

export default function Formula({ tex, display = false }: { tex: string; display?: boolean }) {
  const target = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!target.current) return;
    katex.render(tex, target.current, {
      displayMode: display,
      throwOnError: false,
      strict: false,
      maxSize: 20,
      errorColor: "var(--muted)",
    });
  }, [tex, display]);
  return <span ref={target} />;
}
