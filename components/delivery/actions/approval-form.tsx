import { Check } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { formatRelative } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";
import type { Action, ActionText } from "@/lib/contract/action";
import { X_MAX_POST_LENGTH, xPostLength } from "@/lib/contract/x-post-length";
import { onFirstClick } from "./first-click";

function lengthOf(action: Action, text: ActionText, value: string) {
  const isPost = action.tool === "x_twitter__post_tweet" && text.name === "text";
  return isPost ? { used: xPostLength(value), max: X_MAX_POST_LENGTH } : { used: value.length, max: text.maxLength };
}

export function ApprovalForm({ action, onDecided }: { action: Action; onDecided(): void }) {
  const [texts, setTexts] = useState<Record<string, string>>({});
  const decide = useAction(
    async (decision: "approve" | "reject") => {
      const params = { id: action.id };
      try {
        if (decision === "reject") await api("POST /api/actions/{id}/reject", { params });
        else await api("POST /api/actions/{id}/approve", { params, json: { texts, digest: action.digest } });
        onDecided();
      } finally {
        await Promise.all([refresh("/api/actions"), refresh("/api/deliveries")]);
      }
    },
    { inline: true },
  );
  const waitingFor = action.approvers.join(" or ") || "an approver";

  return (
    <>
      {action.canApprove &&
        action.preview.texts.map((text) => {
          const value = texts[text.name] ?? text.value;
          const { used, max = Number.POSITIVE_INFINITY } = lengthOf(action, text, value);
          const count = used > max / 2 ? `${used.toLocaleString("en")} of ${max.toLocaleString("en")}` : undefined;
          return (
            <Field
              key={text.name}
              label={text.label}
              hint={count}
              error={used > max ? `Too long: ${count}` : undefined}
            >
              <Textarea
                dir="auto"
                // Or going back in the browser restores this text into the composer.
                autoComplete="off"
                name={text.name}
                className="min-h-9"
                value={value}
                onChange={(event) => setTexts({ ...texts, [text.name]: event.target.value })}
              />
            </Field>
          );
        })}
      {action.preview.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      {decide.error && <Notice tone="danger">{decide.error}</Notice>}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="wrap-anywhere min-w-0 flex-1 basis-40 text-muted text-xs">
          {action.canApprove ? `Asked by ${action.requestedBy}.` : `Waiting for ${waitingFor}.`}
          {action.expiresAt && ` Expires ${formatRelative(action.expiresAt)}.`}
        </p>
        <div className="flex gap-2">
          {action.canReject && (
            <Button disabled={decide.busy} onClick={onFirstClick(() => decide.run("reject"))}>
              {action.canApprove ? "Reject" : "Withdraw"}
            </Button>
          )}
          {action.canApprove && (
            <Button variant="primary" disabled={decide.busy} onClick={onFirstClick(() => decide.run("approve"))}>
              <Check />
              Approve
            </Button>
          )}
        </div>
      </div>
    </>
  );
}
