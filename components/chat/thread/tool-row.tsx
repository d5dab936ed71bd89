import { CircleAlert } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Spinner } from "@/components/ui/spinner";
import { wordForPeople } from "@/lib/client/word-for-people";
import { useChat } from "../chat-context";
import { ToolIcon } from "../tool-icon";
import { useTools } from "../use-tools";
import { StepRow } from "./step-row";
import { type ToolCall, titleFromName } from "./tool-calls";
import { ToolNotes } from "./tool-notes";
import { useLabels } from "./use-labels";

const MAX_JSON_CHARACTERS = 20_000;
const LIVE_TRAIL_LINES = 5;

/** Files have their own cards, and their links are credentials. */
const namesOnly = (key: string, value: unknown) =>
  key === "artifacts" && Array.isArray(value) ? value.map((artifact) => artifact?.fileName ?? artifact) : value;

function Json({ label, value }: { label: string; value: unknown }) {
  const text = JSON.stringify(value ?? {}, namesOnly, 2);
  if (text === "{}") return null;
  return (
    <div>
      <p className="eyebrow mb-1">{label}</p>
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        tabIndex={0}
        className="wrap-anywhere max-h-64 overflow-y-auto whitespace-pre-wrap rounded-lg bg-sunken p-3 text-xs"
      >
        {text.length > MAX_JSON_CHARACTERS ? `${text.slice(0, MAX_JSON_CHARACTERS)}…` : text}
      </pre>
    </div>
  );
}

function Trail({ lines, className }: { lines: string[]; className?: string }) {
  if (lines.length === 0) return null;
  return (
    <ol aria-label="Progress" className={className}>
      {lines.map((line, position) => (
        <li key={position} className="wrap-anywhere py-0.5 text-[0.8125rem] text-muted last:text-ink">
          {line}
        </li>
      ))}
    </ol>
  );
}

function noteOf({ status, input }: ToolCall): string | undefined {
  if (status === "unfinished") return "Not finished";
  const subject =
    input?.title ?? input?.fileName ?? input?.prompt ?? input?.message ?? input?.variable ?? input?.q ?? input?.query;
  return typeof subject === "string" ? subject.slice(0, 200) : undefined;
}

function StatusIcon({ call }: { call: ToolCall }) {
  if (call.status === "running") return <Spinner className="text-accent" />;
  if (call.status === "failed") return <CircleAlert className="text-danger" />;
  return <ToolIcon name={call.name} />;
}

export function ToolRow({ call }: { call: ToolCall }) {
  const { canWrite, openCommand } = useChat();
  const tool = useTools().find(({ name }) => name === call.name);
  const labels = useLabels(call.name);
  const running = call.status === "running";
  const again = tool && canWrite && !running && (
    <Button size="sm" className="w-fit" onClick={() => openCommand({ name: call.name, input: call.input })}>
      Change and run again
    </Button>
  );
  return (
    <div data-tool={call.name} data-status={call.status}>
      <StepRow icon={<StatusIcon call={call} />} title={tool?.title ?? titleFromName(call.name)} note={noteOf(call)}>
        {!running && <Trail lines={call.trail} />}
        <Json label="Input" value={call.input} />
        <Json label="Result" value={call.output} />
        {call.status !== "failed" && again}
      </StepRow>
      {running && <Trail lines={call.trail.slice(-LIVE_TRAIL_LINES)} className="ml-2 border-l pl-4" />}
      <ToolNotes notes={call.output?.notes} labels={labels} />
      {call.errorText && (
        <p className="wrap-anywhere ml-6 text-[0.8125rem] text-danger">{wordForPeople(call.errorText, labels)}</p>
      )}
      {call.status === "failed" && again && <div className="my-1.5 ml-6">{again}</div>}
    </div>
  );
}
