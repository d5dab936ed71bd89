import { type ChangeEvent, useState } from "react";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";

/** Props for a switch that moves at once, saves one field of a list's item, and moves back if that fails. */
export function useSavedSwitch(listPath: string, itemPath: string, field: string, saved: boolean) {
  const [pending, setPending] = useState<boolean>();
  const save = useAction(async ({ target: { checked } }: ChangeEvent<HTMLInputElement>) => {
    setPending(checked);
    try {
      await api(`${listPath}/${itemPath}`, { method: "PATCH", json: { [field]: checked } });
      await refresh(listPath);
    } finally {
      setPending(undefined);
    }
  });
  return { checked: pending ?? saved, onChange: save.run };
}
