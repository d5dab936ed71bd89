import { useState } from "react";
import { toast } from "sonner";
import { errorMessage } from "./api";

/** Runs a change with a busy flag. A failure becomes a toast, or with `inline` is left in `error` for a form to show. */
export function useAction<Input extends unknown[]>(action: (...input: Input) => unknown, { inline = false } = {}) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  async function run(...input: Input) {
    setBusy(true);
    setError(undefined);
    try {
      await action(...input);
    } catch (failure) {
      if (inline) setError(errorMessage(failure));
      else toast.error(errorMessage(failure));
    } finally {
      setBusy(false);
    }
  }

  return { run, busy, error, clearError: () => setError(undefined) };
}
