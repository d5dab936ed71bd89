import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { ModelAccount } from "../account";
import { type Discovery, discoverModels } from "./discover-models";

const FRESH_MS = 60_000;
const RETRY_MS = 2000;

type Entry = { found?: Discovery; staleAt: number; tookMs: number; refreshing?: Promise<void> };
const entries = new Map<string, Entry>();

async function refresh(entry: Entry, account: ModelAccount) {
  const startedAt = Date.now();
  const found = await discoverModels(account).catch(() => undefined);
  const freshMs = found?.models.length ? FRESH_MS : RETRY_MS;
  entry.tookMs = Date.now() - startedAt;
  Object.assign(entry, { found: found ?? entry.found, staleAt: Date.now() + freshMs, refreshing: undefined });
}

/**
 * What a server last said of its models, renewed in the background. Only a server that has listed none yet is waited
 * for, no longer than `waitMs`, and not again if it took longer than that to fail.
 */
export async function recentDiscovery(account: ModelAccount, waitMs: number): Promise<Discovery | undefined> {
  const key = hash("sha256", JSON.stringify([account.provider, account.baseUrl, account.apiKey()]));
  const entry = entries.get(key) ?? { staleAt: 0, tookMs: 0 };
  entries.set(key, entry);
  if (Date.now() >= entry.staleAt) entry.refreshing ??= refresh(entry, account);
  if (entry.refreshing && !entry.found?.models.length && entry.tookMs < waitMs) {
    await Promise.race([entry.refreshing, sleep(waitMs, undefined, { ref: false })]);
  }
  return entry.found;
}
