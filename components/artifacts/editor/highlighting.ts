import { type Extension, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import { highlightLines } from "@/components/viewers/code/highlight-lines";

const PAUSE_MILLISECONDS = 150;

const recolour = StateEffect.define<DecorationSet>();

/** The code viewer's colours. They move with the text while it is typed, and are worked out again at each pause. */
export function highlighting(language: string): Extension {
  const colours = StateField.define<DecorationSet>({
    create: ({ doc }) => coloursOf(doc.toString(), language),
    update: (marks, { effects, changes }) => effects.find((effect) => effect.is(recolour))?.value ?? marks.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  const refresher = ViewPlugin.define((view) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const refresh = () => view.dispatch({ effects: recolour.of(coloursOf(view.state.doc.toString(), language)) });
    return {
      update({ docChanged }) {
        if (!docChanged) return;
        clearTimeout(timer);
        timer = setTimeout(refresh, PAUSE_MILLISECONDS);
      },
      destroy: () => clearTimeout(timer),
    };
  });
  return [colours, refresher];
}

function coloursOf(source: string, language: string): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  let position = 0;
  for (const line of highlightLines(source, language)) {
    for (const { text, className } of line) {
      if (className) marks.add(position, position + text.length, Decoration.mark({ class: className }));
      position += text.length;
    }
    position++;
  }
  return marks.finish();
}
