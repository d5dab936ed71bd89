"use client";

import { Plus } from "lucide-react";
import { notFound } from "next/navigation";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import type { ChannelInfo } from "@/lib/contract/channel";
import { ConnectionCard } from "./connection-card";
import { CredentialsDialog } from "./credentials-dialog";
import { channelIcons, useChannels } from "./use-channels";
import { useConnections } from "./use-connections";

function Connections({ channel }: { channel: ChannelInfo }) {
  const { data, error, mutate } = useConnections();
  const [isAdding, setAdding] = useState(false);
  const { service, label, icon, summary } = channel;
  const connections = data?.connections.filter((connection) => connection.service === service);

  return (
    <>
      <PageHeader
        title={label}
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
        <EmptyState icon={channelIcons[icon]} title="Not connected" className="h-auto">
          Add a connection, and its tools are offered in your chats.
        </EmptyState>
      )}
      <div className="grid grid-cols-1 gap-4">
        {connections?.map((connection) => (
          <ConnectionCard key={connection.id} connection={connection} channel={channel} />
        ))}
      </div>
      {isAdding && <CredentialsDialog channel={channel} onClose={() => setAdding(false)} />}
    </>
  );
}

export function ServicePage({ service }: { service: string }) {
  const { data, error, mutate } = useChannels();
  if (!data) return error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState />;
  return <Connections channel={data.channels.find((channel) => channel.service === service) ?? notFound()} />;
}
