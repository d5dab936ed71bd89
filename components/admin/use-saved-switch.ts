import { type ChangeEvent, useState } from "react";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";
import type { PeerListPath } from "./peer-card";

/** Props for a switch that moves at once, saves one field of a list's item, and moves back if that fails. */
export function useSavedSwitch(listPath: PeerListPath, saved: boolean, store: (checked: boolean) => Promise<unknown>) {
  const [pending, setPending] = useState<boolean>();
  const save = useAction(async ({ target: { checked } }: ChangeEvent<HTMLInputElement>) => {
    setPending(checked);
    try {
      await store(checked);
      await refresh(listPath);
    } finally {
      setPending(undefined);
    }
  });
  return { checked: pending ?? saved, onChange: save.run };
}
