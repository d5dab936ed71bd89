import { ArrowUp, Paperclip, Square, SquareSlash } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, lazy, Suspense, useEffect, useRef } from "react";
import { IconButton } from "@/components/ui/button";
import { useAction } from "@/lib/client/use-action";
import type { ReplyUsage } from "@/lib/contract/conversation";
import { useChat } from "../chat-context";
import { useChatModel } from "../use-chat-model";
import { fetchTools, useTools } from "../use-tools";
import { AttachmentChip } from "./attachment-chip";
import { type Place, useDraft } from "./draft";
import { JoinOffer } from "./join-offer";
import { ModelPicker } from "./model-picker";
import { isSendKey } from "./send-key";
import { SuggestionList } from "./suggestion-list";
import { parseCommand } from "./suggestions";
import { useAddFiles } from "./use-add-files";
import { useSuggestions } from "./use-suggestions";

const ContextMeter = lazy(() => import("./context-meter"));

function useWarningBeforeLeaving(uploading: boolean) {
  useEffect(() => {
    if (!uploading) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [uploading]);
}

/** `usage` is that of the latest reply that a model wrote. */
export function Composer({ place, usage }: { place: Place; usage?: ReplyUsage | null }) {
  const chat = useChat();
  const { draft, replying } = chat;
  const { text, attachments } = useDraft(draft);
  const tools = useTools();
  const { models } = useChatModel();
  const addFiles = useAddFiles(place);
  const { list, handleKey } = useSuggestions(text);
  const textarea = useRef<HTMLTextAreaElement>(null);
  const fileInput = useRef<HTMLInputElement>(null);
  useWarningBeforeLeaving(attachments.some(({ artifact, error }) => !artifact && !error));

  useEffect(() => {
    draft.textarea = textarea.current;
    // What was typed before the page's script ran is kept.
    if (textarea.current?.value) draft.setText(textarea.current.value);
    if (matchMedia("(pointer: fine)").matches) textarea.current?.focus();
  }, [draft]);

  const stop = useAction(chat.stop);
  const send = useAction(async () => {
    // A command that is typed before the list has arrived must not go to the model as text.
    const typed = parseCommand(text, tools.length === 0 && text.startsWith("/") ? await fetchTools() : tools);
    if (!typed) return draft.submit(chat.send);
    draft.setText(typed.rest);
    chat.openCommand(typed.command);
  });
  const filesAreReady = attachments.every(({ artifact }) => artifact);
  const canSend = !replying && !send.busy && filesAreReady && (text.trim() !== "" || attachments.length > 0);

  function onKeyDown(event: KeyboardEvent) {
    if (handleKey(event)) return event.preventDefault();
    if (!isSendKey(event)) return;
    event.preventDefault();
    if (canSend) void send.run();
  }

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the selection beside its text.
    if (!addFiles || files.length === 0 || (types.includes("text/html") && types.includes("text/plain"))) return;
    event.preventDefault();
    addFiles(files);
  }

  function showCommands() {
    draft.setText("/");
    draft.focus();
  }

  return (
    <div className="relative rounded-3xl border border-line-strong/70 bg-surface shadow-raised transition-colors has-[textarea:focus]:border-accent/70">
      {list && <SuggestionList {...list} />}
      {attachments.length > 0 && (
        <ul aria-label="Attachments" className="mt-3 flex max-h-36 flex-wrap gap-2 overflow-y-auto px-3">
          {attachments.map((attachment) => (
            <AttachmentChip key={attachment.key} attachment={attachment} />
          ))}
        </ul>
      )}
      <JoinOffer attachments={attachments} />
      <textarea
        ref={textarea}
        aria-label="Message"
        aria-autocomplete="list"
        aria-controls={list?.id}
        aria-activedescendant={list && `${list.id}-${list.active}`}
        placeholder={models?.length === 0 ? "Type / to run a tool" : "Ask anything, / for tools, # for files"}
        dir="auto"
        rows={1}
        value={text}
        onChange={(event) => draft.setText(event.target.value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
        className="field-sizing-content block max-h-[40dvh] w-full resize-none px-4.5 pt-3.5 pb-1 text-base leading-6 outline-none placeholder:text-muted sm:text-[0.9375rem]"
      />
      <div className="flex items-center gap-0.5 p-2">
        {addFiles && (
          <IconButton label="Attach files" className="rounded-full" onClick={() => fileInput.current?.click()}>
            <Paperclip />
          </IconButton>
        )}
        <input
          ref={fileInput}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            addFiles?.(target.files ?? []);
            target.value = "";
          }}
        />
        {tools.length > 0 && (
          <IconButton label="Run a tool" className="rounded-full" disabled={text !== ""} onClick={showCommands}>
            <SquareSlash />
          </IconButton>
        )}
        <span className="flex-1" />
        <Suspense>{usage && <ContextMeter usage={usage} />}</Suspense>
        <ModelPicker />
        <IconButton
          label={replying ? "Stop" : "Send"}
          variant="primary"
          className="ml-1 rounded-full"
          disabled={!replying && !canSend}
          onClick={({ detail: clickCount }) => {
            draft.focus();
            // The second click of a double click would land on what the button has just become.
            if (clickCount > 1) return;
            void (replying ? stop : send).run();
          }}
        >
          {replying ? <Square className="size-3 fill-current" /> : <ArrowUp className="size-4.5" />}
        </IconButton>
      </div>
    </div>
  );
}
