import { CopyButton } from "@/components/ui/copy-button";
import { FormattedText } from "../code/formatted-text";
import { ScrollRegion } from "../parts/scroll-region";
import { Toolbar, ToolbarSpacer } from "../parts/toolbar";
import { ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { MAX_REPORT_BYTES, Report } from "./report";

const PREVIEW_CHARACTERS = 10_000;

export default function MarkdownViewer(props: ViewerProps) {
  return (
    <FormattedText {...props} language="markdown" maxBytes={MAX_REPORT_BYTES} parse={String}>
      {(markdown, sourceToggle) =>
        props.mode === "preview" ? (
          <Report className="bg-surface px-5 py-4">
            {markdown.length > PREVIEW_CHARACTERS ? `${markdown.slice(0, PREVIEW_CHARACTERS)}…` : markdown}
          </Report>
        ) : (
          <ViewerLayout
            toolbar={
              <Toolbar label="Report tools">
                <ToolbarSpacer />
                <CopyButton label="Copy as Markdown" text={markdown} />
                {sourceToggle}
              </Toolbar>
            }
          >
            <ScrollRegion label={props.artifact.fileName}>
              <Report className="mx-auto max-w-3xl px-6 py-8">{markdown}</Report>
            </ScrollRegion>
          </ViewerLayout>
        )
      }
    </FormattedText>
  );
}
