import hljs from "highlight.js/lib/common";
import { memo } from "react";

export default memo(function HighlightedCode({ code, language }: { code: string; language: string }) {
  if (!hljs.getLanguage(language)) return <code>{code}</code>;
  // highlight.js escapes the code and adds only spans
  return <code dangerouslySetInnerHTML={{ __html: hljs.highlight(code, { language }).value }} />;
});
