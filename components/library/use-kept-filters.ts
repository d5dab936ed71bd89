import { usePathname, useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { useDebounced } from "@/lib/client/use-debounced";
import { noFilters } from "./file-filters";

/** The search and the filters, kept in the address so that they survive a reload and can be linked to. */
export function useKeptFilters() {
  const query = useSearchParams();
  const pathname = usePathname();
  const [filters, setFilters] = useState(() => {
    const given = Object.entries(noFilters).map(([name, none]) => [
      name,
      typeof none === "boolean" ? query.has(name) : (query.get(name) ?? none),
    ]);
    return Object.fromEntries(given) as typeof noFilters;
  });

  const settled = useDebounced(filters);
  // After every render, since Back from a file can return to an entry that has earlier filters.
  useEffect(() => {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(settled)) {
      if (value) url.searchParams.set(name, String(value));
      else if (url.searchParams.has(name)) url.searchParams.delete(name);
    }
    // With its own state handed back, Next does not take this for a navigation, which would cancel one under way.
    if (url.pathname === pathname && url.href !== location.href) history.replaceState(history.state, "", url);
  });
  return [filters, setFilters] as const;
}
