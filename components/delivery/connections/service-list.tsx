"use client";

import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { Badge } from "@/components/ui/badge";
import { PageHeader } from "@/components/ui/page-header";
import { ErrorState, LoadingState } from "@/components/ui/states";
import { channelIcons, useChannels } from "./use-channels";
import { useConnections } from "./use-connections";

export function ServiceList() {
  const { data } = useConnections();
  const { data: offered, error, mutate } = useChannels();
  return (
    <>
      <PageHeader
        title="Connections"
        description="Accounts to send files through. By default, you approve each delivery."
      />
      {!offered && (error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState />)}
      <ul className="card divide-y overflow-hidden empty:hidden">
        {offered?.channels.map(({ service, label, icon, summary }) => {
          const Icon = channelIcons[icon];
          const count = data?.connections.filter((connection) => connection.service === service).length ?? 0;
          return (
            <li key={service}>
              <Link
                href={`/settings/connections/${service}`}
                className="flex items-center gap-3 p-4 -outline-offset-2 hover:bg-hover"
              >
                <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-accent-soft text-accent">
                  <Icon />
                </span>
                <span className="min-w-0 flex-1">
                  <span className="block font-medium">{label}</span>
                  <span className="text-[0.8125rem] text-muted">{summary}</span>
                </span>
                {count > 0 && <Badge tone="success">{count} connected</Badge>}
                <ChevronRight className="shrink-0 text-muted" />
              </Link>
            </li>
          );
        })}
      </ul>
    </>
  );
}
