import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import { highlighting } from "./highlighting";

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "0.8125rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.25rem" },
  ".cm-content": { padding: "0.625rem 0", caretColor: "var(--ink)" },
  ".cm-gutters": {
    minWidth: "2.5rem",
    justifyContent: "end",
    border: "none",
    background: "none",
    color: "var(--muted)",
  },
});

type Props = { label: string; initialText: string; language?: string; onChange(text: string): void };

/** Tab indents. Escape and then Tab leaves the editor. */
export function SourceEditor({ label, initialText, language, onChange }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const report = useEffectEvent(onChange);
  const create = useEffectEvent(
    (parent: Element) =>
      new EditorView({
        parent,
        doc: initialText,
        extensions: [
          theme,
          lineNumbers(),
          highlightSpecialChars(),
          history(),
          keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
          language ? highlighting(language) : [],
          EditorView.lineWrapping,
          EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
          EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(state.doc.toString())),
        ],
      }),
  );

  useEffect(() => {
    if (!box.current) return;
    const view = create(box.current);
    view.focus();
    return () => view.destroy();
  }, []);

  return <div ref={box} className="min-h-0 min-w-0 flex-1 bg-surface" />;
}
