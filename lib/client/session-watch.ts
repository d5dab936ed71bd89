let listener: (() => void) | undefined;
let isRenewing = false;

/** Every request that is answered 401 reports here. That can also mean an old link, so the listener asks the server. */
export function reportUnauthenticated() {
  if (!isRenewing) listener?.();
}

/** There is one listener. Gives the function that removes it. */
export function onUnauthenticated(check: () => void) {
  listener = check;
  return () => {
    listener = undefined;
  };
}

/** For work that ends this session and begins another, so that a request in between does not lead to sign-in. */
export async function whileRenewingSession(work: () => Promise<void>) {
  isRenewing = true;
  await work().finally(() => {
    isRenewing = false;
  });
}
