import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { type KeyboardEvent, useId, useRef, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Spinner } from "@/components/ui/spinner";
import { useReturnFocus } from "@/components/ui/use-return-focus";
import { type PaletteItem, usePaletteItems } from "./use-palette-items";

const reveal = (option: HTMLElement | null) => void option?.scrollIntoView({ block: "nearest" });

type Props = { text: string; onText(text: string): void; onClose(): void };

/** One field that finds pages, tools, conversations and files. The focus stays in it, and the arrows move the choice. */
export default function CommandPalette({ text, onText, onClose }: Props) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const returnFocus = useReturnFocus();
  const [activeKey, setActiveKey] = useState<string>();
  const { items, isSearching, error } = usePaletteItems(text.trim());
  const active = items.find(({ key }) => key === activeKey) ?? items[0];
  const idOf = (item: PaletteItem) => `${id}-${items.indexOf(item)}`;

  function choose({ run }: PaletteItem) {
    onClose();
    run();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!active || event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActiveKey(items.at((items.indexOf(active) + step) % items.length)?.key);
    else if (event.key === "Enter") choose(active);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 bg-black/40 p-4 pt-[12dvh]">
          <Dialog.Content
            {...returnFocus}
            onOpenAutoFocus={(event) => {
              returnFocus.onOpenAutoFocus();
              // The dialog's own focus would select what has been typed already, for the next key to replace.
              event.preventDefault();
              field.current?.focus();
              field.current?.setSelectionRange(text.length, text.length);
            }}
            aria-describedby={undefined}
            className="floating mx-auto w-full max-w-xl overflow-hidden rounded-2xl"
          >
            <Dialog.Title className="sr-only">Command palette</Dialog.Title>
            <div className="flex items-center gap-3 border-b px-4">
              {isSearching ? <Spinner /> : <Search className="text-muted" />}
              <input
                role="combobox"
                aria-label="Find"
                aria-expanded={items.length > 0}
                aria-controls={id}
                aria-activedescendant={active && idOf(active)}
                placeholder="Find a conversation, a file, a tool or a page"
                maxLength={200}
                ref={field}
                value={text}
                onChange={({ target }) => {
                  onText(target.value);
                  setActiveKey(undefined);
                }}
                onKeyDown={onKeyDown}
                className="h-13 min-w-0 flex-1 text-base outline-none placeholder:text-muted sm:text-[0.9375rem]"
              />
            </div>
            <div
              id={id}
              role="listbox"
              aria-label="Results"
              tabIndex={0}
              hidden={!active}
              className="max-h-[min(28rem,60dvh)] scroll-py-9 overflow-y-auto p-1.5"
            >
              {[...Map.groupBy(items, ({ group }) => group)].map(([group, members]) => (
                <fieldset key={group} aria-label={group} className="min-w-0">
                  <p aria-hidden className="eyebrow px-2.5 pt-2 pb-1">
                    {group}
                  </p>
                  {members.map((item) => (
                    // biome-ignore lint/a11y/useKeyWithClickEvents: the field above takes the keys
                    <div
                      key={item.key}
                      id={idOf(item)}
                      ref={item === active ? reveal : undefined}
                      role="option"
                      tabIndex={-1}
                      aria-selected={item === active}
                      onClick={() => choose(item)}
                      className={cn(
                        "flex h-9 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 hover:bg-sunken [&>svg]:text-muted",
                        item === active && "bg-hover hover:bg-hover",
                      )}
                    >
                      {item.icon}
                      <span className="max-w-3/4 shrink-0 truncate">{item.label}</span>
                      <span className="truncate text-[0.8125rem] text-muted">{item.hint}</span>
                    </div>
                  ))}
                </fieldset>
              ))}
            </div>
            <p role="status" className="px-4 py-5 text-center text-muted empty:hidden">
              {error ? error.message : !active && (isSearching ? "Searching…" : "Nothing matches.")}
            </p>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
