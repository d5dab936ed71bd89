import { type KeyboardEvent, useId, useState } from "react";
import { useChat } from "../chat-context";
import { useTools } from "../use-tools";
import { type Suggestion, suggest } from "./suggestions";

/** The commands or agents that match what is typed, and the keys that walk through them. */
export function useSuggestions(text: string) {
  const { draft, openCommand } = useChat();
  const tools = useTools();
  const id = useId();
  const [state, setState] = useState({ text, active: 0, dismissed: false });
  if (state.text !== text) setState({ text, active: 0, dismissed: false });
  const { active } = state;
  const suggestions = state.dismissed ? [] : suggest(text, tools);

  function onChoose({ word, tool }: Suggestion) {
    draft.setText(word.startsWith("@") ? `${word} ` : "");
    if (word.startsWith("/")) openCommand({ name: tool.name });
  }

  /** Whether the key was meant for the list. */
  function handleKey({ key, shiftKey, nativeEvent }: KeyboardEvent): boolean {
    const chosen = suggestions[active];
    if (!chosen || shiftKey || nativeEvent.isComposing) return false;
    const move = (step: number) =>
      setState({ ...state, active: (active + step + suggestions.length) % suggestions.length });
    if (key === "ArrowDown") move(1);
    else if (key === "ArrowUp") move(-1);
    else if (key === "Enter" || key === "Tab") onChoose(chosen);
    else if (key === "Escape") setState({ ...state, dismissed: true });
    else return false;
    return true;
  }

  return { list: suggestions.length > 0 ? { id, suggestions, active, onChoose } : undefined, handleKey };
}
