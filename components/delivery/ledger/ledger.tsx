"use client";

import { Download, Send } from "lucide-react";
import Link from "next/link";
import { type ChangeEvent, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input, SearchInput, Select } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { refresh, usePagedApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import { isOpen, statusLooks } from "../actions/action-status";
import { useChannels } from "../connections/use-channels";
import { LedgerTable } from "./ledger-table";

const noFilters = { q: "", service: "", status: "", from: "", to: "" };
type Filters = typeof noFilters;

/** Days are the reader's own, so they go to the server as moments. */
const momentOf = (day: string, time: string) => day && new Date(`${day}T${time}`).toJSON();

function FilterBar({ filters, onChange }: { filters: Filters; onChange(filters: Filters): void }) {
  const { data: offered } = useChannels();
  const bind = (name: keyof Filters) => ({
    value: filters[name],
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      onChange({ ...filters, [name]: event.target.value }),
  });
  return (
    <div className="mb-4 flex flex-wrap items-end gap-2">
      <SearchInput label="Search text, files and people" className="flex-1 basis-64" {...bind("q")} />
      <Select aria-label="Service" {...bind("service")}>
        <option value="">All services</option>
        {offered?.channels.map(({ service, label }) => (
          <option key={service} value={service}>
            {label}
          </option>
        ))}
      </Select>
      <Select aria-label="Status" {...bind("status")}>
        <option value="">All statuses</option>
        {Object.entries(statusLooks)
          .filter(([status]) => status !== "done")
          .map(([status, { label }]) => (
            <option key={status} value={status}>
              {status === "rejected" ? "Rejected or cancelled" : label}
            </option>
          ))}
      </Select>
      <div className="flex gap-2">
        <Field label="From">
          <Input type="date" {...bind("from")} />
        </Field>
        <Field label="To">
          <Input type="date" {...bind("to")} />
        </Field>
      </div>
    </div>
  );
}

export function Ledger() {
  const [filters, setFilters] = useState(noFilters);
  const q = useDebounced(filters.q);
  const query = { ...filters, q, from: momentOf(filters.from, "00:00"), to: momentOf(filters.to, "23:59:59.999") };
  const ledger = usePagedApi(apiUrl("/api/deliveries", query));
  const deliveries = ledger.pages?.flatMap((page) => page.deliveries);

  // An approval can come from someone else, or from another tab.
  const isChanging = deliveries?.some(isOpen);
  useEffect(() => {
    if (!isChanging) return;
    const timer = setInterval(() => refresh("/api/deliveries"), 3000);
    return () => clearInterval(timer);
  }, [isChanging]);

  return (
    <>
      <PageHeader
        title="Deliveries"
        description="What you sent, and what went through the connections that you own or approve for."
        actions={
          <Button asChild>
            <a href={apiUrl("/api/deliveries.csv", query)} download>
              <Download />
              Export CSV
            </a>
          </Button>
        }
      />
      <FilterBar filters={filters} onChange={setFilters} />
      {ledger.error ? <ErrorState error={ledger.error} onRetry={ledger.reload} /> : !deliveries && <LoadingState />}
      {deliveries && deliveries.length > 0 && <LedgerTable deliveries={deliveries} />}
      {deliveries?.length === 0 &&
        (Object.values(filters).some(Boolean) ? (
          <EmptyState
            icon={Send}
            title="No delivery matches"
            action={<Button onClick={() => setFilters(noFilters)}>Clear the filters</Button>}
          />
        ) : (
          <EmptyState icon={Send} title="Nothing has been sent yet">
            <Link href="/settings/connections" className="link">
              Connect an account
            </Link>
            , then ask in a chat to send a file.
          </EmptyState>
        ))}
      {ledger.hasMore && (
        <Button className="mt-4" busy={ledger.loadingMore} onClick={ledger.loadMore}>
          Show older
        </Button>
      )}
    </>
  );
}
