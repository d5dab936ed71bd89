import { useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Table } from "@/components/ui/table";
import { formatDateTime } from "@/lib/client/format";
import type { Delivery } from "@/lib/contract/connection";
import { ActionCard } from "../actions/action-card";
import { ActionStatusBadge, decisionsOf, deliveryResult } from "../actions/action-status";

const second = "block max-w-56 truncate text-muted text-xs";

function Row({ delivery, onOpen }: { delivery: Delivery; onOpen(): void }) {
  const { link, externalId } = deliveryResult(delivery);
  const files = delivery.preview.files.map(({ fileName }) => fileName).join(", ");
  return (
    <tr className="align-top">
      <td>
        <button type="button" className="link block max-w-56 truncate text-left" onClick={onOpen}>
          {files || delivery.title}
        </button>
        <span className={second}>{delivery.preview.texts[0]?.value}</span>
      </td>
      <td>
        <ActionStatusBadge action={delivery} />
        {link ? (
          <a href={link} target="_blank" rel="noreferrer" className="link block text-xs">
            View the post
          </a>
        ) : (
          <span className="wrap-anywhere line-clamp-2 w-44 text-muted text-xs">
            {delivery.error?.message ?? externalId}
          </span>
        )}
      </td>
      <td>
        <span className="block max-w-56 truncate">
          {delivery.serviceLabel} · {delivery.connectionName}
        </span>
        <span className={second}>{delivery.recipients.join(", ")}</span>
      </td>
      <td>
        <span className="block max-w-56 truncate">{delivery.requestedBy}</span>
        {decisionsOf(delivery).map((line) => (
          <span key={line} className={second}>
            {line}
          </span>
        ))}
      </td>
      <td className="whitespace-nowrap">{formatDateTime(delivery.createdAt)}</td>
    </tr>
  );
}

export function LedgerTable({ deliveries }: { deliveries: Delivery[] }) {
  const [openId, setOpenId] = useState<string>();
  return (
    <>
      <Table label="Deliveries">
        <thead>
          <tr>
            <th>What</th>
            <th>Outcome</th>
            <th>Where</th>
            <th>Who</th>
            <th>When</th>
          </tr>
        </thead>
        <tbody>
          {deliveries.map((delivery) => (
            <Row key={delivery.id} delivery={delivery} onOpen={() => setOpenId(delivery.id)} />
          ))}
        </tbody>
      </Table>
      {openId && (
        <Dialog title="Delivery" className="max-w-xl" onClose={() => setOpenId(undefined)}>
          <ActionCard actionId={openId} />
        </Dialog>
      )}
    </>
  );
}
