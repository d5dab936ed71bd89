import { DetailSection } from "@/components/artifacts/detail-section";
import { apiUrl } from "@/lib/client/api";
import { formatDateTime } from "@/lib/client/format";
import { useApi } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { ActionStatusBadge, deliveryResult } from "../actions/action-status";

export default function SentTo({ artifact }: { artifact: ArtifactMetadata }) {
  const { data } = useApi(apiUrl("/api/artifacts/{id}/deliveries", { id: artifact.id }));
  if (!data?.deliveries.length) return null;
  return (
    <DetailSection title="Sent to">
      <ul className="grid grid-cols-1 gap-2.5">
        {data.deliveries.map((delivery) => {
          const { link } = deliveryResult(delivery);
          const place = `${delivery.serviceLabel} · ${delivery.recipients.join(", ") || delivery.connectionName}`;
          return (
            <li key={delivery.id} className="flex items-start justify-between gap-2">
              <div className="wrap-anywhere min-w-0">
                {link ? (
                  <a href={link} target="_blank" rel="noreferrer" className="link">
                    {place}
                  </a>
                ) : (
                  place
                )}
                <p className="text-muted text-xs">
                  {formatDateTime(delivery.createdAt)}, by {delivery.requestedBy}
                </p>
              </div>
              <ActionStatusBadge action={delivery} />
            </li>
          );
        })}
      </ul>
    </DetailSection>
  );
}
