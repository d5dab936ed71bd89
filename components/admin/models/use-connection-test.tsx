import { useState } from "react";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { ModelSettings, ModelTest } from "@/lib/contract/model";

const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "nearest" });

function Outcome({ ok, message, warnings }: ModelTest) {
  return (
    <div ref={reveal}>
      <Notice tone={!ok ? "danger" : warnings.length > 0 ? "warning" : "success"}>
        <p>{message}</p>
        <ul className="mt-1.5 list-disc space-y-1 pl-4 empty:hidden">
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      </Notice>
    </div>
  );
}

/** With an `id`, the saved key stands in for a missing one. The outcome is shown only for the settings it was for. */
export function useConnectionTest(settings: ModelSettings & { id?: string }) {
  const [tested, setTested] = useState<{ outcome: ModelTest; key: string }>();
  const key = JSON.stringify(settings);
  const test = useAction(async () => {
    setTested(undefined);
    setTested({ outcome: await api("POST /api/admin/models/test", { json: settings }), key });
  });
  return { ...test, notice: tested?.key === key && <Outcome {...tested.outcome} /> };
}
