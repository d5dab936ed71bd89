import { useEffect, useState } from "react";
import { errorMessage } from "@/lib/client/api";
import { useTheme } from "@/lib/client/use-theme";
import { type Diagram, renderDiagram } from "./render-diagram";

/** Until the source is complete, its finished lines are drawn when they can be, and no error is reported. */
export function useDiagram(source: string, complete: boolean) {
  const theme = useTheme();
  const [result, setResult] = useState<{ diagram?: Diagram; error?: string }>({});
  const text = complete ? source : source.slice(0, source.lastIndexOf("\n") + 1);

  useEffect(() => {
    let current = true;
    renderDiagram(text, theme).then(
      (diagram) => current && setResult({ diagram }),
      (error) => current && complete && setResult({ error: errorMessage(error) }),
    );
    return () => {
      current = false;
    };
  }, [text, theme, complete]);

  return { diagram: result.diagram, error: complete ? result.error : undefined };
}
