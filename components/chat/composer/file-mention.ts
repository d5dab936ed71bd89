/** A `#name` that ends at the caret. `#12` is a number, as in "issue #12", and `C#` is a word. */
export function findFileMention(text: string, caret: number) {
  const [, typed] = /(?:^|\s)#([^\s#]{0,100})$/.exec(text.slice(Math.max(0, caret - 102), caret)) ?? [];
  if (typed === undefined || /^\d+$/.test(typed)) return undefined;
  return {
    typed,
    /** The text with the file's name in the mention's place. */
    complete: (fileName: string) =>
      `${text.slice(0, caret - typed.length - 1)}${fileName} ${text.slice(caret).replace(/^ /, "")}`,
  };
}
