import { History } from "lucide-react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { LoadedPages } from "@/components/ui/loaded";
import { Section } from "@/components/ui/section";
import { EmptyState } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { api, apiUrl } from "@/lib/client/api";
import { formatDateTime, formatName } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { usePagedApi } from "@/lib/client/use-api";
import type { PurgeRun } from "@/lib/contract/admin";

function describeCounts(counts: PurgeRun["counts"]) {
  const found = Object.entries(counts).filter(([, count]) => count > 0);
  return (
    found.map(([name, count]) => `${count.toLocaleString("en")} ${formatName(name)}`).join(", ") || "Nothing to remove"
  );
}

export function PurgeHistory() {
  const list = usePagedApi(apiUrl("/api/admin/purges", { limit: 10 }));
  const purge = useAction(async () => {
    const counts = await api("POST /api/admin/purge").finally(list.reload);
    toast.success("The purge has run", { description: describeCounts(counts) });
  });
  return (
    <Section
      title="Purges"
      description="A purge frees the space of expired files, the old bin, abandoned uploads and previews."
      action={
        <Button busy={purge.busy} onClick={purge.run}>
          Run now
        </Button>
      }
    >
      <LoadedPages
        from={list}
        items={list.pages?.flatMap((page) => page.runs)}
        empty={<EmptyState icon={History} title="No purge has run yet" />}
      >
        {(runs) => (
          <Table label="Purges">
            <thead>
              <tr>
                <th>Started</th>
                <th>By</th>
                <th>Took</th>
                <th className="w-full">Result</th>
              </tr>
            </thead>
            <tbody>
              {runs.map(({ id, startedAt, finishedAt, trigger, counts, error }) => (
                <tr key={id} className="whitespace-nowrap">
                  <td>{formatDateTime(startedAt)}</td>
                  <td className="capitalize">{trigger}</td>
                  <td>{((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000).toFixed(1)} s</td>
                  <td className="min-w-48 whitespace-normal">
                    {error ? <span className="text-danger">Failed: {error}</span> : describeCounts(counts)}
                  </td>
                </tr>
              ))}
            </tbody>
          </Table>
        )}
      </LoadedPages>
    </Section>
  );
}
