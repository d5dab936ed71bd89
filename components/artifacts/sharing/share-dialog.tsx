import { Link2, Pin } from "lucide-react";
import { type FormEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/states";
import { api, apiUrl } from "@/lib/client/api";
import { updateArtifact } from "@/lib/client/artifacts";
import { formatCount, formatDateTime, toLocalInput } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { refresh, useAccount, useApi } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { describeShareEnd, fileGoesFirst, RevokeButton } from "./share-parts";

type Props = { artifact: ArtifactMetadata };

function PinOffer({ artifact }: Props) {
  const account = useAccount();
  const pin = useAction(() => updateArtifact(artifact.id, { pinned: true }).then(() => refresh("/api/shares")));
  const button = (
    <Button size="sm" busy={pin.busy} onClick={pin.run}>
      <Pin className="size-3" /> Pin the file
    </Button>
  );
  return (
    <Notice tone="warning" className="mt-4" action={account?.allowPinning && button}>
      The file expires on {formatDateTime(artifact.expiresAt ?? "")}, before the link does. The link stops working then.
    </Notice>
  );
}

function expiryOf(period: string, custom: string) {
  if (period === "never") return null;
  if (period !== "custom") return new Date(Date.now() + Number(period) * 86_400_000).toISOString();
  return Number.isNaN(Date.parse(custom)) ? null : new Date(custom).toISOString();
}

export default function ShareDialog({ artifact, onClose }: Props & { onClose(): void }) {
  const shares = useApi(apiUrl("/api/shares", { artifactId: artifact.id, limit: 100 })).data?.shares ?? [];
  const [period, setPeriod] = useState("7");
  const [custom, setCustom] = useState("");
  const create = useAction(
    async (event: FormEvent) => {
      event.preventDefault();
      await api("POST /api/artifacts/{id}/shares", {
        params: { id: artifact.id },
        json: { expiresAt: expiryOf(period, custom) },
      });
      await refresh("/api/shares");
    },
    { inline: true },
  );
  const ends = [expiryOf(period, custom), ...shares.map((share) => share.expiresAt)];

  return (
    <Dialog
      title={`Share ${artifact.fileName}`}
      description="Anyone with the link can view and download this file, without an account. They see nothing else."
      onClose={onClose}
    >
      <form onSubmit={create.run} className="flex flex-wrap items-end gap-2">
        <Field label="The link expires" className="flex-1 basis-32">
          <Select value={period} onChange={(event) => setPeriod(event.target.value)}>
            {[1, 7, 30].map((days) => (
              <option key={days} value={days}>
                In {formatCount(days, "day")}
              </option>
            ))}
            <option value="custom">On a date</option>
            <option value="never">Never</option>
          </Select>
        </Field>
        {period === "custom" && (
          <Input
            type="datetime-local"
            aria-label="Date and time"
            required
            min={toLocalInput(new Date())}
            className="w-auto"
            value={custom}
            onChange={(event) => setCustom(event.target.value)}
          />
        )}
        <Button type="submit" variant="primary" busy={create.busy}>
          <Link2 /> Create link
        </Button>
      </form>
      {ends.some((end) => fileGoesFirst(artifact, end)) && <PinOffer artifact={artifact} />}
      {create.error && (
        <Notice tone="danger" className="mt-4">
          {create.error}
        </Notice>
      )}
      {shares.length > 0 && (
        <ul aria-label="Links" className="mt-5 grid grid-cols-1 gap-3 border-t pt-5">
          {shares.map((share) => (
            <li key={share.id}>
              <div className="flex items-center gap-1.5">
                <Input readOnly aria-label="Link" value={share.url} onFocus={(event) => event.target.select()} />
                <CopyButton text={share.url} label="Copy link" />
                <RevokeButton share={share} />
              </div>
              <p className="mt-1 truncate text-muted text-xs">
                {describeShareEnd(share)} · made by {share.createdBy}
              </p>
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
