"use client";

import { ChartColumn } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Loaded } from "@/components/ui/loaded";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { EmptyState } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { apiUrl } from "@/lib/client/api";
import { formatOutOf } from "@/lib/client/format";
import { useApi } from "@/lib/client/use-api";
import type { ModelUse } from "@/lib/contract/usage";
import { DayChart, PeriodSelect } from "./day-chart";
import { countCells, countHeadings, UsageTable } from "./usage-table";

const format = (value: number) => value.toLocaleString("en");

function Report({ use, days }: { use: ModelUse; days: number }) {
  if (use.days.length === 0)
    return <EmptyState icon={ChartColumn} title="No model was used in this period" className="card h-auto py-14" />;
  const chart = (label: string, count: "replies" | "images") => (
    <DayChart label={label} days={days} values={use.days.map((row) => [row.day, row[count]])} format={format} />
  );
  const limitsNote = (
    <>
      Daily limits are set under{" "}
      <Link href="/admin/users" className="link">
        Users
      </Link>
      , and start anew at midnight UTC.
    </>
  );
  return (
    <>
      <div className="grid grid-cols-1 gap-3 md:grid-cols-2">
        {chart("Replies", "replies")}
        {chart("Images", "images")}
      </div>
      <Section title="By user" description={limitsNote}>
        <Table label="Use by user">
          <thead>
            <tr>
              <th>User</th>
              {countHeadings}
              <th className="text-right">Replies today</th>
              <th className="text-right">Images today</th>
            </tr>
          </thead>
          <tbody>
            {use.users.map((user) => (
              <tr key={user.id} className="whitespace-nowrap">
                <td className="max-w-48 truncate" title={user.email}>
                  {user.email}
                </td>
                {countCells(user)}
                <td className="text-right tabular-nums">{formatOutOf(user.repliesToday, user.dailyReplyLimit)}</td>
                <td className="text-right tabular-nums">{formatOutOf(user.imagesToday, user.dailyImageLimit)}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      </Section>
      <Section title="By model">
        <UsageTable heading="Model" models={use.models} />
      </Section>
    </>
  );
}

export function UsagePage() {
  const [days, setDays] = useState(30);
  const report = useApi(apiUrl("/api/admin/usage", { days }), { keepPreviousData: true });
  return (
    <>
      <PageHeader
        title="Model use"
        description="Replies, images and tokens, by UTC day."
        actions={<PeriodSelect days={days} onChange={setDays} />}
      />
      <Loaded from={report}>{(use) => <Report use={use} days={days} />}</Loaded>
    </>
  );
}
