import type { ActionRow } from "@/db/schema/actions";
import type { ConversationRow } from "@/db/schema/conversations";
import type { Artifact } from "@/lib/artifacts/artifact";
import type { Principal } from "@/lib/auth/principal";
import type { ActionPreview } from "@/lib/contract/action";
import type { Services } from "@/lib/platform/services";

/** JSON for people and the model. Links of ours in it are stored as ids. */
export type ActionResult = { artifacts?: Artifact[]; [field: string]: unknown };

/** One attempt at an action, with the rights that its requester has now. */
export type ActionJob<State = unknown> = {
  services: Services;
  principal: Principal;
  conversation?: ConversationRow;
  action: ActionRow;
  /** Aborted when the action is cancelled, or the process must stop. */
  signal: AbortSignal;
  progress(message: string, fraction?: number): void;
  sleep(seconds: number): Promise<void>;
  /** What an earlier attempt remembered. */
  state: State | undefined;
  /** Stores where to resume. It ends the doubt of an earlier `once`, so the state must tell that it was done. */
  remember(state: State): Promise<void>;
  /**
   * Wraps a call that must never be repeated. It is put on record first, so that a crash leads to `unknown`.
   * `wasRefused` tells the errors that prove that it had no effect: by default, every AppError. `memo` is given to
   * `recover`; one that is a function is made from the call's result.
   */
  once<Result>(
    call: () => Promise<Result>,
    options?: { memo?: string | ((result: Result) => string); wasRefused?(error: unknown): boolean },
  ): Promise<Result>;
};

export type ActionKind<Args = unknown, State = unknown> = {
  /** Stored with each action, so it must not change. */
  name: string;
  /** Default `done`. */
  endsAs?: "sent";
  /** Throws an AppError when the approver's corrections cannot go out. */
  checkCorrections?(args: Args, preview: ActionPreview, tool: string): void;
  /** Runs again after a crash, so all that is outside `job.once` must be safe to repeat. An AppError fails it. */
  run(args: Args, job: ActionJob<State>): Promise<ActionResult>;
  /** After a crash in `job.once`: the result, if the other side can tell that the call took effect. */
  recover?(args: Args, job: ActionJob<State>, memo: string): Promise<ActionResult | undefined>;
};

/** Ends an action in a status, and with a code, of the thrower's choice. */
export class ActionEnded extends Error {
  readonly status: "failed" | "denied" | "unknown";
  readonly code: string;

  constructor(status: ActionEnded["status"], code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
    this.code = code;
  }
}

/** Puts an action back in the queue. The message is shown while it waits. */
export class RunLater extends Error {
  readonly seconds: number;

  constructor(seconds: number, message: string) {
    super(message);
    this.seconds = seconds;
  }
}
