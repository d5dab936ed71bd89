import { z } from "zod";
import { callService, parseJson, type Refusal, retryAfterSeconds, type ServiceCall } from "./call-service";
import { type FailureKind, quoting, ServiceError } from "./service-error";

export type Meaning = { kind: FailureKind; explanation: string; code?: string };

/** What a product's errors mean, by `code` or by `code/subcode`. */
export type Meanings = Record<string, Meaning>;

export type MetaAccount = { baseUrl: string; accessToken: string };

export const idReply = z.object({ id: z.string() });

const errorReply = z.object({
  error: z.object({
    code: z.number(),
    message: z.string().optional(),
    error_subcode: z.number().optional(),
    is_transient: z.boolean().optional(),
    error_user_msg: z.string().optional(),
    error_data: z.object({ details: z.string().optional() }).optional().catch(undefined),
  }),
});

const usageHeader = z.record(z.string(), z.array(z.object({ estimated_time_to_regain_access: z.number().default(0) })));

export const throttled: Meaning = {
  kind: "retry",
  code: "rate_limited",
  explanation: "Meta is limiting this account's calls.",
};

export const permanent = (explanation: string, code?: string): Meaning => ({ kind: "permanent", explanation, code });
export const transient = (explanation: string, code?: string): Meaning => ({ kind: "retry", explanation, code });

const missingPermission = permanent("The access token lacks a permission that this needs.", "bad_credentials");

const graphMeanings: Meanings = {
  2: transient("Meta has an outage."),
  4: throttled,
  10: missingPermission,
  17: throttled,
  32: throttled,
  190: permanent("The access token is wrong or has expired. Replace it in the connection.", "bad_credentials"),
  613: throttled,
  80001: throttled,
  80002: throttled,
};

/** Calls the Graph API. Meta's status codes say little (throttling can be HTTP 400), so errors go by their `code`. */
export function metaGraph(name: string, account: MetaAccount, meanings: Meanings) {
  function explain({ status, headers, body }: Refusal): ServiceError {
    const error = errorReply.safeParse(body).data?.error;
    const known = { ...graphMeanings, ...meanings };
    let meaning = error && (known[`${error.code}/${error.error_subcode}`] ?? known[error.code]);
    if (error && error.code >= 200 && error.code <= 299) meaning ??= missingPermission;
    if (status === 429) meaning ??= throttled;
    if (error?.is_transient) meaning ??= transient(`${name} has a passing fault.`);
    meaning ??= permanent(`${name} refused the request.`);

    const words = error && `${error.error_data?.details ?? error.error_user_msg ?? error.message} (${error.code})`;
    return new ServiceError(meaning.kind, quoting(meaning.explanation, "Meta", words), {
      code: meaning.code,
      waitSeconds: secondsToRegainAccess(headers) || retryAfterSeconds(headers),
    });
  }
  const headers = () => ({ authorization: `Bearer ${account.accessToken}` });
  return <Reply>(call: ServiceCall<Reply>) => callService({ name, baseUrl: account.baseUrl, headers, explain }, call);
}

function secondsToRegainAccess(headers: Headers): number {
  const usage = usageHeader.safeParse(parseJson(headers.get("x-business-use-case-usage") ?? "")).data ?? {};
  const minutes = Object.values(usage).flatMap((uses) => uses.map((use) => use.estimated_time_to_regain_access));
  return Math.max(0, ...minutes) * 60;
}
