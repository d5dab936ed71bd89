import Papa from "papaparse";
import type { Principal } from "@/lib/auth/principal";
import type { Delivery, DeliveryFilter, DeliveryResult } from "@/lib/contract/connection";
import type { Services } from "@/lib/platform/services";
import { listDeliveries } from "./ledger";

const PAGE_ROWS = 500;

const resultOf = ({ result }: Delivery) => (result ?? {}) as DeliveryResult;

const columns: Record<string, (delivery: Delivery) => string | null | undefined> = {
  id: ({ id }) => id,
  requestedAt: ({ createdAt }) => createdAt,
  updatedAt: ({ updatedAt }) => updatedAt,
  status: ({ status }) => status,
  service: ({ serviceLabel }) => serviceLabel,
  connection: ({ connectionName }) => connectionName,
  tool: ({ tool }) => tool,
  recipients: ({ recipients }) => recipients.join("\n"),
  files: ({ preview }) => preview.files.map(({ fileName }) => fileName).join("\n"),
  sha256: ({ preview }) => preview.files.map(({ sha256 }) => sha256).join("\n"),
  text: ({ preview }) => preview.texts.flatMap(({ value }) => value || []).join("\n"),
  requestedBy: ({ requestedBy }) => requestedBy,
  decidedBy: ({ decidedBy }) => decidedBy,
  externalId: (delivery) => resultOf(delivery).externalId,
  link: (delivery) => resultOf(delivery).link,
  deliveredAt: (delivery) => resultOf(delivery).receipts?.delivered,
  readAt: (delivery) => resultOf(delivery).receipts?.read,
  error: ({ error }) => error?.message,
};

/** Every row that fits the filter. A cell that a spreadsheet would run as a formula starts with an apostrophe. */
export async function ledgerCsv(services: Services, principal: Principal, filter: Omit<DeliveryFilter, "limit">) {
  const lines = (rows: unknown[][]) => Buffer.from(`${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`);
  const readPage = (cursor?: string) => listDeliveries(services, principal, { ...filter, limit: PAGE_ROWS, cursor });
  // Read before the response begins, so that a bad filter gets a refusal and not half a file.
  let page = await readPage();
  return (async function* () {
    // Excel needs the byte-order mark to read UTF-8.
    yield Buffer.from("\ufeff");
    yield lines([Object.keys(columns)]);
    while (page.deliveries.length > 0) {
      yield lines(page.deliveries.map((row) => Object.values(columns).map((cell) => cell(row))));
      if (!page.nextCursor) return;
      page = await readPage(page.nextCursor);
    }
  })();
}
