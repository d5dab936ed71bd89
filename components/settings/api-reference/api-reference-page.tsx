"use client";

import { Download, SearchX } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { useApi } from "@/lib/client/use-api";
import { EndpointDetails } from "./endpoint-details";
import { groupEndpoints, type OpenApi } from "./openapi";

export function ApiReferencePage() {
  const { data, error, mutate } = useApi("/api/openapi.json");
  const [search, setSearch] = useState("");
  const groups = data && groupEndpoints(data as OpenApi, search);
  return (
    <>
      <PageHeader
        title="API reference"
        description="Send an API key as a bearer token. A failure has a status and the body { error: { code, message } }."
        actions={
          <Button asChild>
            <a href="/api/openapi.json" download>
              <Download /> OpenAPI
            </a>
          </Button>
        }
      />
      <SearchInput label="Search routes" value={search} onChange={({ target }) => setSearch(target.value)} />
      {!groups &&
        (error ? <ErrorState error={error} onRetry={mutate} className="h-60" /> : <LoadingState className="h-60" />)}
      {groups?.length === 0 && <EmptyState icon={SearchX} title="No route matches" className="h-60" />}
      {groups?.map(([name, endpoints]) => (
        <section key={name} className="mt-6">
          <h2 className="eyebrow mb-2">{name}</h2>
          <div className="card divide-y divide-line overflow-hidden">
            {endpoints.map((endpoint) => (
              <EndpointDetails key={`${endpoint.method} ${endpoint.path}`} endpoint={endpoint} />
            ))}
          </div>
        </section>
      ))}
    </>
  );
}
