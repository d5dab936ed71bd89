import { RotateCw } from "lucide-react";
import { useState } from "react";
import { MAX_TEXT_CHARACTERS } from "@/lib/contract/limits";
import { FormattedText } from "../code/formatted-text";
import { Toolbar, ToolbarButton, ToolbarStatus } from "../parts/toolbar";
import { ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { HtmlFrame } from "./html-frame";

const REMOTE_RESOURCE = /<(script|link|img|iframe)\b[^<>]{0,500}?\b(src|href)=["']?(https?:)?\/\//i;

export default function HtmlViewer(props: ViewerProps) {
  const [run, setRun] = useState(0);
  return (
    <FormattedText {...props} language="xml" maxBytes={MAX_TEXT_CHARACTERS} parse={String}>
      {(html, sourceToggle) => (
        <ViewerLayout
          toolbar={
            props.mode === "full" && (
              <Toolbar label="Page tools">
                <ToolbarButton icon={RotateCw} label="Run again" onClick={() => setRun(run + 1)} />
                <ToolbarStatus>
                  {REMOTE_RESOURCE.test(html) && "This page asks for files from the internet, which are not loaded."}
                </ToolbarStatus>
                {sourceToggle}
              </Toolbar>
            )
          }
        >
          <HtmlFrame key={run} title={props.artifact.fileName} html={html} />
        </ViewerLayout>
      )}
    </FormattedText>
  );
}
