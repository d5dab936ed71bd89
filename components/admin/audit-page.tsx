"use client";

import { ScrollText } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { SearchInput } from "@/components/ui/input";
import { LoadedPages } from "@/components/ui/loaded";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { apiUrl } from "@/lib/client/api";
import { formatDateTime, formatName } from "@/lib/client/format";
import { usePagedApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";

const describeDetails = (details: Record<string, unknown>) =>
  Object.entries(details)
    .map(
      ([name, value]) => `${formatName(name)}: ${value instanceof Object ? JSON.stringify(value) : (value ?? "none")}`,
    )
    .join(" · ");

export function AuditPage() {
  const [search, setSearch] = useState("");
  const list = usePagedApi(apiUrl("/api/admin/audit", { q: useDebounced(search) }));
  return (
    <>
      <PageHeader
        title="Audit log"
        description="Sign-ins, changes of access, and deletions. Files appear by id only."
      />
      <SearchInput
        label="Search by person, action or target"
        className="mb-3"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <LoadedPages
        from={list}
        items={list.pages?.flatMap((page) => page.events)}
        empty={<EmptyState icon={ScrollText} title="No event found" />}
      >
        {(events) => (
          <Table label="Audit log">
            <thead>
              <tr>
                <th>When and who</th>
                <th>Action</th>
                <th className="w-full">Target</th>
              </tr>
            </thead>
            <tbody>
              {events.map(({ id, createdAt, actorEmail, action, target, details }) => (
                <tr key={id}>
                  <td className="whitespace-nowrap">
                    <span className="block max-w-32 truncate sm:max-w-56" title={actorEmail ?? undefined}>
                      {actorEmail ?? "The server"}
                    </span>
                    <span className="block text-muted text-xs">{formatDateTime(createdAt)}</span>
                  </td>
                  <td>
                    <Badge tone={action.endsWith("failed") ? "danger" : "neutral"}>{action}</Badge>
                  </td>
                  <td className="wrap-anywhere min-w-64">
                    {target}
                    <span className="block text-muted text-xs">{describeDetails(details)}</span>
                  </td>
                </tr>
              ))}
            </tbody>
          </Table>
        )}
      </LoadedPages>
    </>
  );
}
