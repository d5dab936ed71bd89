"use client";

import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { Badge } from "@/components/ui/badge";
import { PageHeader } from "@/components/ui/page-header";
import { channelLabels, channelServices } from "@/lib/contract/channel";
import { serviceGuides } from "./service-guides";
import { useConnections } from "./use-connections";

export function ServiceList() {
  const { data } = useConnections();
  return (
    <>
      <PageHeader
        title="Connections"
        description="Accounts to send files through. By default, you approve each delivery."
      />
      <ul className="card divide-y overflow-hidden">
        {channelServices.map((service) => {
          const { icon: Icon, summary } = serviceGuides[service];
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
                  <span className="block font-medium">{channelLabels[service]}</span>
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
