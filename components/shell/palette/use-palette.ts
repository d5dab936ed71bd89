import { useEffect, useState } from "react";

/** Whether the command palette is open. Ctrl+K or ⌘K opens and closes it, unless an editor has taken the key. */
export function usePalette() {
  const [isOpen, setOpen] = useState(false);
  const [text, setText] = useState("");
  if (!isOpen && text) setText("");
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const { key, ctrlKey, metaKey, altKey, shiftKey, defaultPrevented } = event;
      // On a Mac, Ctrl+K deletes to the end of the line.
      const hasModifier = /Mac|iP/.test(navigator.platform) ? metaKey : ctrlKey;
      if (!hasModifier || key.toLowerCase() !== "k" || altKey || shiftKey || defaultPrevented) return;
      event.preventDefault();
      setOpen((was) => !was);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  return { isOpen, text, setText, open: () => setOpen(true), close: () => setOpen(false) };
}
