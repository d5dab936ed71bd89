import { type KeyboardEvent, useId, useState } from "react";
import { useChat } from "../chat-context";
import { ToolIcon } from "../tool-icon";
import { useTools } from "../use-tools";
import type { Choice } from "./suggestion-list";
import { suggest } from "./suggestions";
import { useFileChoices } from "./use-file-choices";

function useToolChoices(text: string): Choice[] {
  const { draft, openCommand } = useChat();
  return suggest(text, useTools()).map(({ word, tool }) => ({
    key: word,
    icon: <ToolIcon name={tool.name} className="text-muted" />,
    label: word,
    hint: word.startsWith("@") ? tool.description : tool.title,
    choose() {
      draft.setText(word.startsWith("@") ? `${word} ` : "");
      if (word.startsWith("/")) openCommand({ name: tool.name });
    },
  }));
}

/** The commands, agents or files that match what is typed, and the keys that walk through them. */
export function useSuggestions(text: string) {
  const matching = [...useToolChoices(text), ...useFileChoices(text)];
  const id = useId();
  const [state, setState] = useState({ text, active: 0, dismissed: false });
  if (state.text !== text) setState({ text, active: 0, dismissed: false });
  const { active } = state;
  const choices = state.dismissed ? [] : matching;

  /** Whether the key was meant for the list. */
  function handleKey({ key, shiftKey, nativeEvent }: KeyboardEvent): boolean {
    const chosen = choices[active];
    if (!chosen || shiftKey || nativeEvent.isComposing) return false;
    const move = (step: number) => setState({ ...state, active: (active + step + choices.length) % choices.length });
    if (key === "ArrowDown") move(1);
    else if (key === "ArrowUp") move(-1);
    else if (key === "Enter" || key === "Tab") chosen.choose();
    else if (key === "Escape") setState({ ...state, dismissed: true });
    else return false;
    return true;
  }

  return { list: choices.length > 0 ? { id, choices, active } : undefined, handleKey };
}
