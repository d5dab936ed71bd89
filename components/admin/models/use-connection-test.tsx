import { useState } from "react";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { ModelSettings } from "@/lib/contract/model";

type Outcome = { ok: boolean; message: string };

/** With an `id`, the saved key stands in for a missing one. The outcome is shown only for the settings it was for. */
export function useConnectionTest(settings: ModelSettings & { id?: string }) {
  const [tested, setTested] = useState<Outcome & { key: string }>();
  const key = JSON.stringify(settings);
  const test = useAction(async () => {
    setTested(undefined);
    setTested({ ...(await api("POST /api/admin/models/test", { json: settings })), key });
  });
  const notice = tested?.key === key && <Notice tone={tested.ok ? "success" : "danger"}>{tested.message}</Notice>;
  return { ...test, notice };
}
