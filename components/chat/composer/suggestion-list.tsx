import { cn } from "@/components/ui/cn";
import { ToolIcon } from "../tool-icon";
import type { Suggestion } from "./suggestions";

type Props = { id: string; suggestions: Suggestion[]; active: number; onChoose(suggestion: Suggestion): void };

const reveal = (option: HTMLElement | null) => option?.scrollIntoView({ block: "nearest" });

/** The focus stays in the composer, which moves `active`. */
export function SuggestionList({ id, suggestions, active, onChoose }: Props) {
  return (
    <div
      id={id}
      role="listbox"
      aria-label="Suggestions"
      tabIndex={0}
      className="floating absolute inset-x-0 bottom-full mb-2 max-h-[min(20rem,35dvh)] scroll-py-1 overflow-y-auto p-1"
    >
      {suggestions.map((suggestion, position) => (
        <div
          key={suggestion.word}
          id={`${id}-${position}`}
          ref={position === active ? reveal : undefined}
          role="option"
          tabIndex={-1}
          aria-selected={position === active}
          onMouseDown={(event) => {
            event.preventDefault();
            onChoose(suggestion);
          }}
          className={cn(
            "flex h-9 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 hover:bg-sunken",
            position === active && "bg-hover hover:bg-hover",
          )}
        >
          <ToolIcon name={suggestion.tool.name} className="text-muted" />
          <span className="max-w-3/4 shrink-0 truncate font-medium">{suggestion.word}</span>
          <span className="truncate text-[0.8125rem] text-muted">
            {suggestion.word.startsWith("@") ? suggestion.tool.description : suggestion.tool.title}
          </span>
        </div>
      ))}
    </div>
  );
}
