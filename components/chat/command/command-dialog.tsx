import { type FormEvent, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/states";
import { errorMessage } from "@/lib/client/api";
import { wordForPeople } from "@/lib/client/word-for-people";
import { type Command, useChat } from "../chat-context";
import { type ToolListing, useTools } from "../use-tools";
import { ChartPreview } from "./chart-preview";
import { fieldsOf, inputOf, labelsOf, unusedWords, type Values } from "./form-fields";
import { FormFiles, useKnownFiles } from "./form-files";
import { SchemaFields } from "./schema-fields";
import { valuesAtOpening } from "./starting-values";
import { useCommandOutcome } from "./use-command-outcome";

type Props = { command: Command; onClose(): void };

function CommandForm({ tool, command, onClose }: Props & { tool: ToolListing }) {
  const { draft, send, replying } = useChat();
  const fields = useMemo(() => fieldsOf(tool.inputSchema, tool.form?.fields), [tool]);
  const labels = labelsOf(fields);
  const files = useKnownFiles(command.input?.artifactId);
  const [edited, setValues] = useState<Values>();
  // Until the first edit, an attachment that was still uploading takes its place when it is done.
  const values = edited ?? valuesAtOpening(fields, files.attached, command.input);
  const input = inputOf(fields, values, files.find);
  const [stage, setStage] = useState<"editing" | "sending" | "sent">("editing");
  const [error, setError] = useState<string>();

  async function run(event: FormEvent) {
    event.preventDefault();
    setValues(values);
    setStage("sending");
    setError(undefined);
    try {
      await draft.submit(async ({ text, ...attached }) => {
        files.remember(attached.artifacts);
        await send({ text: `/${tool.name}`, ...attached, tool: { name: tool.name, input } });
        draft.append(text);
      });
      setStage("sent");
    } catch (failure) {
      setError(errorMessage(failure, labels));
      setStage("editing");
    }
  }

  useCommandOutcome(stage === "sent", (failure) => {
    if (failure) {
      setError(wordForPeople(failure, labels));
      return setStage("editing");
    }
    onClose();
    draft.focus();
  });

  const sent = JSON.stringify(input);
  const usesFiles = files.listed.some(({ id }) => sent.includes(id));
  const unused = usesFiles ? files.attached.filter(({ id }) => !sent.includes(id)) : [];
  return (
    <form onSubmit={run}>
      <div className={cn("grid grid-cols-1 gap-5", tool.hasPreview && "lg:grid-cols-2")}>
        <FormFiles value={files}>
          <SchemaFields
            fields={fields}
            values={values}
            onChange={(next) => {
              setValues(next);
              setError(undefined);
            }}
          />
        </FormFiles>
        {tool.hasPreview && <ChartPreview name={tool.name} input={input} labels={labels} />}
      </div>
      {unused.length > 0 && (
        <p className="wrap-anywhere mt-4 text-muted text-xs">
          Attached, but not used here: {unused.map(({ fileName }) => fileName).join(", ")}
        </p>
      )}
      {unusedWords(fields, values, input).map(({ name, label }) => (
        <p key={name} className="wrap-anywhere mt-4 text-muted text-xs">
          “{String(values[name])}” is not used, since this kind of file has no “{label}”.
        </p>
      ))}
      {error && (
        <Notice tone="danger" className="mt-4">
          {error}
        </Notice>
      )}
      <DialogActions>
        <Button onClick={onClose}>{stage === "editing" ? "Cancel" : "Hide"}</Button>
        <Button type="submit" variant="primary" busy={stage !== "editing"} disabled={replying}>
          Run
        </Button>
      </DialogActions>
    </form>
  );
}

/** A slash command's form, made from the tool's schema and its `form`. It stays open when the command fails. */
export default function CommandDialog({ command, onClose }: Props) {
  const tool = useTools().find(({ name }) => name === command.name);
  if (!tool) return null;
  // The rest of a description instructs the model.
  const summary = tool.form?.summary ?? tool.description.split(/(?<=\.)\s/, 1)[0];
  return (
    <Dialog
      title={tool.title}
      description={summary}
      onClose={onClose}
      className={cn("max-w-xl", tool.hasPreview && "lg:max-w-5xl")}
    >
      <CommandForm tool={tool} command={command} onClose={onClose} />
    </Dialog>
  );
}
