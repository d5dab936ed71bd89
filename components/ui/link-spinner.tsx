import { useLinkStatus } from "next/link";
import { Spinner } from "./spinner";

/** Inside a link, shows that its page is on the way. It waits a moment, so that a quick page causes no flicker. */
export function LinkSpinner() {
  if (!useLinkStatus().pending) return null;
  return (
    <span className="ml-auto animate-appear [animation-delay:300ms] [animation-fill-mode:backwards]">
      <Spinner className="size-3.5 text-muted" />
    </span>
  );
}
