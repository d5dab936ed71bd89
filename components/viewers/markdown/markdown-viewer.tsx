import { MarkdownRenderer } from "@/components/chat/markdown-renderer";
import { CopyButton } from "@/components/ui/copy-button";
import { FormattedText } from "../code/formatted-text";
import { ScrollRegion } from "../parts/scroll-region";
import { Toolbar, ToolbarSpacer } from "../parts/toolbar";
import { ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";

const MAX_BYTES = 512 * 1024;
const PREVIEW_CHARACTERS = 10_000;
const FRONT_MATTER = /^---\r?\n([\w-]+:.*?)\r?\n---\r?\n/s;

/** Settings at the top of a file would otherwise turn into a heading. */
const fenceFrontMatter = (text: string) => text.replace(FRONT_MATTER, "```yaml\n$1\n```\n");

export default function MarkdownViewer(props: ViewerProps) {
  return (
    <FormattedText {...props} language="markdown" maxBytes={MAX_BYTES} parse={fenceFrontMatter}>
      {(markdown, sourceToggle, text) =>
        props.mode === "preview" ? (
          <MarkdownRenderer allowImages className="bg-surface px-5 py-4">
            {markdown.length > PREVIEW_CHARACTERS ? `${markdown.slice(0, PREVIEW_CHARACTERS)}…` : markdown}
          </MarkdownRenderer>
        ) : (
          <ViewerLayout
            toolbar={
              <Toolbar label="Report tools">
                <ToolbarSpacer />
                <CopyButton label="Copy as Markdown" text={text} />
                {sourceToggle}
              </Toolbar>
            }
          >
            <ScrollRegion label={props.artifact.fileName}>
              <MarkdownRenderer allowImages className="mx-auto max-w-3xl px-6 py-8">
                {markdown}
              </MarkdownRenderer>
            </ScrollRegion>
          </ViewerLayout>
        )
      }
    </FormattedText>
  );
}
