import { MarkdownRenderer } from "@/components/markdown/markdown-renderer";

export const MAX_REPORT_BYTES = 512 * 1024;

const FRONT_MATTER = /^---\r?\n([\w-]+:.*?)\r?\n---\r?\n/s;

/** A Markdown file. Settings at its top show as code, where they would otherwise turn into a heading. */
export function Report({ children, className }: { children: string; className: string }) {
  return (
    <MarkdownRenderer allowImages className={className}>
      {children.replace(FRONT_MATTER, "```yaml\n$1\n```\n")}
    </MarkdownRenderer>
  );
}
