import type { Amount } from "@/lib/artifacts/blobs/walk-blobs";

const PROGRESS_EVERY_MS = 5000;

export const describeAmount = ({ blobs, bytes }: Amount) =>
  `${blobs} ${blobs === 1 ? "blob" : "blobs"} (${(bytes / 2 ** 20).toFixed(1)} MiB)`;

/** Prints a line every few seconds, so that a long command is seen to be alive. */
export function progressPrinter(verb: string) {
  let printedAt = Date.now();
  return (amount: Amount) => {
    if (Date.now() - printedAt < PROGRESS_EVERY_MS) return;
    printedAt = Date.now();
    console.log(`${verb} ${describeAmount(amount)} so far`);
  };
}
