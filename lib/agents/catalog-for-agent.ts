import type { CatalogEntry } from "@/lib/contract/catalog";

// Express, on which most agents run, refuses a request over 100 kB.
const MAX_BYTES = 64_000;

const sizeOf = (entry: CatalogEntry) => Buffer.byteLength(JSON.stringify(entry));

function withoutBodies(entry: CatalogEntry): CatalogEntry {
  if (entry.json_body === null && entry.text_body === null) return entry;
  return { ...entry, uri: entry.uri ?? `artifact:${entry.artifact_id}`, json_body: null, text_body: null };
}

/** As much of a catalog as fits in a message: entries before inline bodies, and named and newer ones first. */
export function catalogForAgent(entries: CatalogEntry[], namedIds: string[]): CatalogEntry[] {
  const isNamed = (entry: CatalogEntry) => namedIds.includes(entry.artifact_id);
  const ranked = [...entries.filter(isNamed), ...entries.filter((entry) => !isNamed(entry)).reverse()];
  const kept = new Map<CatalogEntry, CatalogEntry>();
  let room = MAX_BYTES;

  function keep(entry: CatalogEntry, form: CatalogEntry, always = false) {
    const previous = kept.get(entry);
    const moreBytes = sizeOf(form) - (previous ? sizeOf(previous) : 0);
    if (moreBytes > room && !always) return;
    room -= moreBytes;
    kept.set(entry, form);
  }

  for (const entry of ranked) keep(entry, withoutBodies(entry), isNamed(entry));
  for (const entry of ranked) if (kept.has(entry)) keep(entry, entry);
  return entries.flatMap((entry) => kept.get(entry) ?? []);
}
