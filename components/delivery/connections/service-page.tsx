"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { type ChannelService, channelLabels } from "@/lib/contract/channel";
import { ConnectionCard } from "./connection-card";
import { CredentialsDialog } from "./credentials-dialog";
import { serviceGuides } from "./service-guides";
import { useConnections } from "./use-connections";

export function ServicePage({ service }: { service: ChannelService }) {
  const { data, error, mutate } = useConnections();
  const [isAdding, setAdding] = useState(false);
  const { icon, summary } = serviceGuides[service];
  const connections = data?.connections.filter((connection) => connection.service === service);

  return (
    <>
      <PageHeader
        title={channelLabels[service]}
        description={summary}
        actions={
          <Button variant="primary" onClick={() => setAdding(true)}>
            <Plus />
            Add a connection
          </Button>
        }
      />
      {!data && (error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState />)}
      {connections?.length === 0 && (
        <EmptyState icon={icon} title="Not connected" className="h-auto">
          Add a connection, and its tools are offered in your chats.
        </EmptyState>
      )}
      <div className="grid grid-cols-1 gap-4">
        {connections?.map((connection) => (
          <ConnectionCard key={connection.id} connection={connection} />
        ))}
      </div>
      {isAdding && <CredentialsDialog service={service} onClose={() => setAdding(false)} />}
    </>
  );
}
