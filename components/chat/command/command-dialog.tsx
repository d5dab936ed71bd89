import { type FormEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/lib/client/use-action";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { type Command, useChat } from "../chat-context";
import { type ToolListing, useTools } from "../use-tools";
import { controlOf, type JsonSchema, withoutNull } from "./json-schema";
import { SchemaFields } from "./schema-fields";

/** The composer's attachments fill the first file field; a required checkbox starts as "no". */
function startingValues({ properties = {}, required = [] }: JsonSchema, attached: ArtifactMetadata[]) {
  const values: Record<string, unknown> = {};
  let ids = attached.map(({ id }) => id);
  for (const [name, property] of Object.entries(properties)) {
    const control = controlOf(name, withoutNull(property));
    if (control === "switch" && required.includes(name)) values[name] = property.default ?? false;
    if (control.startsWith("artifact") && name !== "replaces" && ids.length > 0) {
      values[name] = control === "artifacts" ? ids : ids[0];
      ids = [];
    }
  }
  return values;
}

type Props = { command: Command; onClose(): void };

function CommandForm({ tool, command, onClose }: Props & { tool: ToolListing }) {
  const { draft, send, replying } = useChat();
  const [input, setInput] = useState(() => {
    const attached = draft.state.attachments.flatMap(({ artifact }) => artifact ?? []);
    return { ...startingValues(tool.inputSchema, attached), ...command.input };
  });
  const run = useAction(
    async (event: FormEvent) => {
      event.preventDefault();
      await draft.submit(async ({ text, ...attached }) => {
        await send({ text: `/${tool.name}`, ...attached, tool: { name: tool.name, input } });
        draft.append(text);
      });
      onClose();
      draft.focus();
    },
    { inline: true },
  );
  return (
    <form onSubmit={run.run}>
      <SchemaFields schema={tool.inputSchema} values={input} onChange={setInput} />
      {run.error && (
        <Notice tone="danger" className="mt-4">
          {run.error}
        </Notice>
      )}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant="primary" busy={run.busy} disabled={replying}>
          Run
        </Button>
      </DialogActions>
    </form>
  );
}

/** A slash command's form, made from the tool's JSON Schema. */
export default function CommandDialog({ command, onClose }: Props) {
  const tool = useTools().find(({ name }) => name === command.name);
  if (!tool) return null;
  // The rest of a description instructs the model.
  const [summary] = tool.description.split(/(?<=\.)\s/, 1);
  return (
    <Dialog title={tool.title} description={summary} onClose={onClose} className="max-w-xl">
      <CommandForm tool={tool} command={command} onClose={onClose} />
    </Dialog>
  );
}
