import { createContext, lazy, memo, Suspense, useContext, useDeferredValue } from "react";
import ReactMarkdown, { type Components, defaultUrlTransform, type ExtraProps } from "react-markdown";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import { normalizeMath } from "@/lib/contract/normalize-math";
import { CodeBlock } from "./code-block";
import { FencesContext } from "./fences";
import { MarkdownImage, MarkdownLink } from "./links";

const Formula = lazy(() => import("./formula"));

export type MarkdownProps = {
  children: string;
  /** Draws images that are our own artifacts. Any other image is always a link. */
  allowImages?: boolean;
  /** More text is on its way, so the last fence may be unfinished. */
  streaming?: boolean;
};

const DocumentContext = createContext<MarkdownProps>({ children: "" });

function Fence({ node }: ExtraProps) {
  const { children: source, streaming } = useContext(DocumentContext);
  const fences = useContext(FencesContext);
  const element = node?.children[0];
  if (element?.type !== "element") return null;

  const code = element.children
    .map((child) => (child.type === "text" ? child.value : ""))
    .join("")
    .replace(/\n$/, "");
  const language = /language-([^\s,]+)/.exec(String(element.properties.className))?.[1]?.toLowerCase() ?? "";
  const end = node?.position?.end.offset ?? 0;
  const complete = !streaming || end < source.trimEnd().length || /\n\s*(```|~~~)$/.test(source.slice(0, end));
  const Special = fences.get(language);

  const plain = <CodeBlock code={code} language={language} />;
  if (language === "math")
    return (
      <Suspense fallback={plain}>
        <Formula tex={code} display />
      </Suspense>
    );
  return Special ? (
    <Suspense fallback={plain}>
      <Special code={code} complete={complete} />
    </Suspense>
  ) : (
    plain
  );
}

const components: Components = {
  pre: Fence,
  a: MarkdownLink,
  img: function Image({ src, alt }) {
    const { allowImages } = useContext(DocumentContext);
    return <MarkdownImage src={String(src ?? "")} alt={alt} allowed={allowImages} />;
  },
  code: ({ className, children }) => {
    const plain = <code>{children}</code>;
    return className?.includes("math-inline") ? (
      <Suspense fallback={plain}>
        <Formula tex={String(children)} />
      </Suspense>
    ) : (
      plain
    );
  },
  p: ({ children }) => <p dir="auto">{children}</p>,
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? "Done" : "Not done"} />
  ),
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div tabIndex={0} className="prose-block card overflow-x-auto">
      <table className="data-table">{children}</table>
    </div>
  ),
};

const keepArtifactUrls = (url: string) => (url.startsWith("artifact:") ? url : defaultUrlTransform(url));

const Parsed = memo(function Parsed({ children, ...options }: MarkdownProps) {
  const source = normalizeMath(children);
  return (
    <DocumentContext value={{ ...options, children: source }}>
      <ReactMarkdown
        remarkPlugins={[
          [remarkGfm, { singleTilde: false }],
          [remarkMath, { singleDollarTextMath: false }],
        ]}
        urlTransform={keepArtifactUrls}
        components={components}
      >
        {source}
      </ReactMarkdown>
    </DocumentContext>
  );
});

export default function Markdown({ children, streaming, allowImages }: MarkdownProps) {
  // Parsing a long reply must not hold up typing or scrolling while it streams.
  const deferred = useDeferredValue(children);
  return (
    <Parsed allowImages={allowImages} streaming={streaming || deferred !== children}>
      {deferred}
    </Parsed>
  );
}
