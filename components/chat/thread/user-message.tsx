import { Pencil } from "lucide-react";
import { type KeyboardEvent, memo, useState } from "react";
import { MessageAttachments } from "@/components/artifacts/message-attachments";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { CopyButton } from "@/components/ui/copy-button";
import { useAction } from "@/lib/client/use-action";
import type { Message } from "@/lib/contract/conversation";
import { useChat } from "../chat-context";
import { isSendKey } from "../composer/send-key";
import { useTools } from "../use-tools";
import { MessageToolbar } from "./message-toolbar";
import { textOfMessage } from "./tool-calls";

const FOLD_CHARACTERS = 1200;

function EditForm({ message, onClose }: { message: Message; onClose(): void }) {
  const { send, replying, draft } = useChat();
  const [text, setText] = useState(textOfMessage(message));
  const artifacts = message.artifacts.filter(({ state }) => state === "ready");
  const canSend = !replying && (text.trim() !== "" || artifacts.length > 0);
  const save = useAction(async () => {
    draft.focus();
    await send({ text, artifacts, replaces: message.id }).catch((error) => {
      // The form has left the thread by now, so the composer keeps what was typed.
      draft.append(text);
      throw error;
    });
  });

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") onClose();
    if (!isSendKey(event)) return;
    event.preventDefault();
    if (canSend) void save.run();
  }

  return (
    <div className="w-full rounded-2xl border border-accent/60 bg-surface p-3 shadow-raised">
      <textarea
        // biome-ignore lint/a11y/noAutofocus: the person has just asked to edit
        autoFocus
        aria-label="Edit the message"
        dir="auto"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onFocus={(event) => event.target.setSelectionRange(text.length, text.length)}
        onKeyDown={onKeyDown}
        className="field-sizing-content max-h-80 w-full resize-none px-1 text-[0.9375rem] leading-6 outline-none"
      />
      <div className="mt-2 flex items-center gap-2">
        <p className="flex-1 px-1 text-muted text-xs">What is here now is kept as a branch.</p>
        <Button size="sm" onClick={onClose}>
          Cancel
        </Button>
        <Button size="sm" variant="primary" disabled={!canSend} onClick={save.run}>
          Save and send
        </Button>
      </div>
    </div>
  );
}

function Bubble({ text, isCommand }: { text: string; isCommand: boolean }) {
  const [unfolded, setUnfolded] = useState(false);
  const isLong = text.length > FOLD_CHARACTERS;
  return (
    <div className="max-w-[85%] rounded-2xl bg-hover px-4 py-2.5 text-[0.9375rem] leading-6">
      <p dir="auto" className={cn("wrap-anywhere whitespace-pre-wrap", isCommand && "font-mono text-[0.8125rem]")}>
        {isLong && !unfolded ? `${text.slice(0, FOLD_CHARACTERS).toWellFormed()}…` : text}
      </p>
      {isLong && (
        <button type="button" className="link mt-1 text-xs" onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? "Show less" : "Show all"}
        </button>
      )}
    </div>
  );
}

export const UserMessage = memo(function UserMessage({ message }: { message: Message }) {
  const { canWrite, replying, draft } = useChat();
  const [editing, setEditing] = useState(false);
  const text = textOfMessage(message);
  const isCommand = useTools().some(({ name }) => text.split(/\s/, 1)[0] === `/${name}`);

  function cancelEdit() {
    setEditing(false);
    draft.focus();
  }

  return (
    <div className="flex flex-col items-end gap-1.5">
      {message.author && <p className="max-w-full truncate px-1 text-muted text-xs">{message.author}</p>}
      <MessageAttachments artifacts={message.artifacts} align="end" />
      {editing ? (
        <EditForm message={message} onClose={cancelEdit} />
      ) : (
        <>
          {text && <Bubble text={text} isCommand={isCommand} />}
          <MessageToolbar message={message} className="-mt-1 max-w-full flex-row-reverse">
            {canWrite && !isCommand && (
              <IconButton size="sm" label="Edit" disabled={replying} onClick={() => setEditing(true)}>
                <Pencil className="size-3.5" />
              </IconButton>
            )}
            {text && <CopyButton text={text} />}
          </MessageToolbar>
        </>
      )}
    </div>
  );
});
