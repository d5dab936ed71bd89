import { ChevronRight } from "lucide-react";
import { useMemo, useState } from "react";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/lib/client/format";
import { ExactNumber, isBranch, type Json } from "./parse-json";

const CHILDREN_AT_ONCE = 100;
const SHORT_TEXT_CHARACTERS = 300;
const MAX_OPEN_DEPTH = 50;

type Props = {
  name?: string;
  value: Json;
  /** About how many lines it may unfold by itself. Its children share what is left. */
  room: number;
  depth?: number;
};

const moreButton = "rounded px-1 font-sans text-accent text-xs hover:bg-hover";

export function JsonTree({ value, room }: Pick<Props, "value" | "room">) {
  return (
    <ul className="bg-surface p-2.5 font-mono text-[0.8125rem] leading-6">
      <JsonNode value={value} room={room} />
    </ul>
  );
}

function JsonNode({ name, value, room, depth = 0 }: Props) {
  const entries = useMemo(() => (isBranch(value) ? Object.entries(value) : []), [value]);
  const [isOpen, setIsOpen] = useState(depth === 0 || (entries.length <= room && depth < MAX_OPEN_DEPTH));
  const [shown, setShown] = useState(CHILDREN_AT_ONCE);
  const label = name !== undefined && <span className="hljs-attr">{name}: </span>;
  if (entries.length === 0) {
    return (
      <li className="wrap-anywhere whitespace-pre-wrap pl-5">
        {label}
        <Leaf value={value} />
      </li>
    );
  }

  const visible = isOpen ? entries.slice(0, shown) : [];
  const childRoom = (room - visible.length) / Math.max(1, visible.filter(([, child]) => isBranch(child)).length);
  return (
    <li>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
        className="flex w-full items-start rounded text-left -outline-offset-2 hover:bg-hover"
      >
        <ChevronRight className={cn("mx-0.5 mt-1 text-muted transition-transform", isOpen && "rotate-90")} />
        <span className="wrap-anywhere">
          {label}
          <span className="text-muted">
            {Array.isArray(value)
              ? `[ ${formatCount(entries.length, "item")} ]`
              : `{ ${formatCount(entries.length, "key")} }`}
          </span>
        </span>
      </button>
      {isOpen && (
        <ul className="ml-2.5 border-l pl-1.5">
          {visible.map(([key, child]) => (
            <JsonNode key={key} name={key} value={child} room={childRoom} depth={depth + 1} />
          ))}
          {entries.length > shown && (
            <li className="pl-4">
              <button type="button" className={moreButton} onClick={() => setShown(shown + Math.min(shown, 2000))}>
                Show more ({(entries.length - shown).toLocaleString("en")} left)
              </button>
            </li>
          )}
        </ul>
      )}
    </li>
  );
}

function Leaf({ value }: { value: Json }) {
  const [isWhole, setIsWhole] = useState(false);
  if (isBranch(value)) return <span className="text-muted">{Array.isArray(value) ? "[]" : "{}"}</span>;
  if (typeof value !== "string") {
    return <span className="hljs-number">{value instanceof ExactNumber ? value.source : String(value)}</span>;
  }
  if (isWhole || value.length <= SHORT_TEXT_CHARACTERS) return <span className="hljs-string">"{value}"</span>;
  return (
    <>
      <span className="hljs-string">"{value.slice(0, SHORT_TEXT_CHARACTERS)}…</span>
      <button type="button" className={moreButton} onClick={() => setIsWhole(true)}>
        Show all {formatCount(value.length, "character")}
      </button>
    </>
  );
}
