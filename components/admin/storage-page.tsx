"use client";

import { useState } from "react";
import { Loaded } from "@/components/ui/loaded";
import { PageHeader } from "@/components/ui/page-header";
import { Progress } from "@/components/ui/progress";
import { Figures, Section } from "@/components/ui/section";
import { apiUrl } from "@/lib/client/api";
import { formatBytes, formatOutOf } from "@/lib/client/format";
import { useApi } from "@/lib/client/use-api";
import type { StorageUse } from "@/lib/contract/admin";
import { DayChart, PeriodSelect } from "./day-chart";

function LargestUsers({ largestUsers, storedBytes }: StorageUse) {
  if (largestUsers.length === 0) return null;
  return (
    <Section title="Largest users" description="Each bar is a share of all that is stored.">
      <ul className="card divide-y">
        {largestUsers.map(({ id, email, usedBytes, quotaBytes }) => (
          <li key={id} className="px-4 py-3">
            <div className="mb-2 flex justify-between gap-4">
              <span className="truncate">{email}</span>
              <span className="shrink-0 text-muted">{formatOutOf(usedBytes, quotaBytes, formatBytes)}</span>
            </div>
            <Progress label={`Share of ${email}`} value={usedBytes / (storedBytes || 1)} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function StoragePage() {
  const [days, setDays] = useState(30);
  const report = useApi(apiUrl("/api/admin/storage", { days }), { keepPreviousData: true });
  return (
    <>
      <PageHeader
        title="Storage"
        description="Equal files of one owner count once. The bin and old versions count too."
        actions={<PeriodSelect days={days} onChange={setDays} />}
      />
      <Loaded from={report}>
        {(use) => (
          <>
            <div className="grid grid-cols-1 gap-3">
              <Figures
                figures={{
                  Stored: formatBytes(use.storedBytes),
                  "Of that, previews": formatBytes(use.previewBytes),
                  Files: use.files.toLocaleString("en"),
                  Provider: use.provider,
                }}
              />
              <DayChart
                label="Stored, by day"
                days={days}
                values={use.history.map(({ day, storedBytes }) => [day, storedBytes])}
                format={formatBytes}
              />
            </div>
            <LargestUsers {...use} />
          </>
        )}
      </Loaded>
    </>
  );
}
