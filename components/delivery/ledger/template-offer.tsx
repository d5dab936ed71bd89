import { type FormEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/states";
import { api, apiUrl } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { refresh, useApi } from "@/lib/client/use-api";

type Props = { actionId: string; onAsked(templateActionId: string): void };

function TemplateDialog({ actionId, onAsked, onClose }: Props & { onClose(): void }) {
  const { data: delivery } = useApi(apiUrl("/api/deliveries/{id}", { id: actionId }));
  const file = delivery?.preview.files[0];

  const request = useAction(
    async (event: FormEvent<HTMLFormElement>) => {
      event.preventDefault();
      const form = new FormData(event.currentTarget);
      const json = {
        connectionId: delivery?.connectionId,
        to: delivery?.recipients[0],
        template: form.get("template"),
        language: form.get("language"),
        parameters: String(form.get("parameters")).split("\n").filter(Boolean),
        artifactId: form.has("header") ? file?.artifactId : undefined,
      };
      const { action } = await api("POST /api/tools/{name}", {
        params: { name: "whatsapp_business__send_template" },
        json,
      });
      if (action) onAsked(action.id);
      await refresh("/api/deliveries");
    },
    { inline: true },
  );

  return (
    <Dialog
      title="Send a template instead"
      description="Use one that Meta has approved in WhatsApp Manager."
      onClose={onClose}
    >
      <form className="grid gap-4" onSubmit={request.run}>
        <Field label="Template name">
          <Input name="template" required />
        </Field>
        <Field label="Language">
          <Input name="language" required defaultValue="en_US" />
        </Field>
        <Field label="Parameters" hint="One a line, for {{1}}, {{2}} and so on.">
          <Textarea name="parameters" />
        </Field>
        {file && <Checkbox name="header" defaultChecked label={`Use ${file.fileName} as its header`} />}
        {request.error && <Notice tone="danger">{request.error}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={request.busy} disabled={!delivery}>
            Continue
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

/** The way forward when WhatsApp's 24-hour window is closed. */
export function TemplateOffer(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="justify-self-start" onClick={() => setOpen(true)}>
        Send a template instead
      </Button>
      {isOpen && <TemplateDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
