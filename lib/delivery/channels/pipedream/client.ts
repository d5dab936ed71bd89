import { z } from "zod";
import { callService, type Refusal, retryAfterSeconds, type ServiceCall } from "@/lib/delivery/calls/call-service";
import type { Sending } from "@/lib/delivery/calls/sending";
import { quoting, ServiceError } from "@/lib/delivery/calls/service-error";

export type PipedreamProject = {
  baseUrl: string;
  clientId: string;
  clientSecret: string;
  projectId: string;
  environment: "development" | "production";
};

const propSchema = z.object({
  name: z.string(),
  type: z.string(),
  app: z.string().nullish(),
  label: z.string().nullish(),
  description: z.string().nullish(),
  optional: z.boolean().nullish(),
  format: z.string().nullish(),
  default: z.unknown().optional(),
  options: z.unknown().optional(),
});
export type PipedreamProp = z.infer<typeof propSchema>;

const componentSchema = z.object({
  key: z.string().optional(),
  name: z.string().optional(),
  version: z.string().optional(),
  description: z.string().nullish(),
  stash: z.string().nullish(),
  configurable_props: z.array(propSchema),
});

const componentReply = z.union([z.object({ data: componentSchema }).transform(({ data }) => data), componentSchema]);
const searchReply = z.object({ data: z.array(componentSchema.pick({ key: true, name: true, description: true })) });

const accountsReply = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      name: z.string().nullish(),
      healthy: z.boolean().nullish(),
      dead: z.boolean().nullish(),
      app: z.union([z.string(), z.object({ name_slug: z.string() }).transform((app) => app.name_slug)]).nullish(),
    }),
  ),
});

const stashedFiles = z.array(z.object({ path: z.string(), get_url: z.string() }));
const thrownSchema = z.object({ message: z.string().optional() });
const runReply = z
  .object({
    ret: z.unknown().optional(),
    exports: z.looseObject({ $filestash_uploads: stashedFiles.optional().catch(undefined) }).nullish(),
    os: z.array(z.object({ err: thrownSchema.nullish() })).nullish(),
    error: z.union([thrownSchema, z.string().transform((message) => ({ message }))]).nullish(),
  })
  .transform((run) => ({ ...run, error: run.error ?? run.os?.find(({ err }) => err)?.err }));

function explain({ status, headers, body }: Refusal): ServiceError {
  const words = z.object({ error: z.string() }).safeParse(body).data?.error;
  if (status === 429) {
    const details = { code: "rate_limited", waitSeconds: retryAfterSeconds(headers) };
    return new ServiceError("retry", "Pipedream is limiting this project's calls.", details);
  }
  if (status === 401) {
    const message = "Pipedream refused the client id or secret. Replace them in the connection.";
    return new ServiceError("permanent", message, { code: "bad_credentials" });
  }
  const code = status === 404 ? "not_found" : undefined;
  return new ServiceError("permanent", quoting("Pipedream refused the request.", "Pipedream", words), { code });
}

/** Made for one request or one attempt, which is far shorter than the life of the access token that it keeps. */
export function pipedreamClient(project: PipedreamProject) {
  const service = { name: "Pipedream", baseUrl: project.baseUrl, explain };
  let token: Promise<{ access_token: string }> | undefined;

  async function headers() {
    const json = { grant_type: "client_credentials", client_id: project.clientId, client_secret: project.clientSecret };
    token ??= callService(
      { ...service, headers: () => ({}) },
      { path: "/v1/oauth/token", json, reply: z.object({ access_token: z.string() }) },
    );
    return { authorization: `Bearer ${(await token).access_token}`, "x-pd-environment": project.environment };
  }

  const call = <Reply>(request: ServiceCall<Reply>) =>
    callService({ ...service, headers }, { ...request, path: `/v1/connect/${project.projectId}${request.path}` });

  return {
    async searchActions({ q, app }: { q?: string; app?: string }) {
      return (await call({ path: "/actions", query: { q, app, limit: "20" }, reply: searchReply })).data;
    },

    readAction: (key: string) => call({ path: `/actions/${encodeURIComponent(key)}`, reply: componentReply }),

    async listAccounts(userId: string, app?: string) {
      return (await call({ path: "/accounts", query: { external_user_id: userId, app }, reply: accountsReply })).data;
    },

    /** The page at which a user links an account of `app`. */
    async connectLink(userId: string, app: string) {
      const reply = z.object({ connect_link_url: z.url({ protocol: /^https?$/ }) });
      const link = new URL(
        (await call({ path: "/tokens", json: { external_user_id: userId }, reply })).connect_link_url,
      );
      link.searchParams.set("app", app);
      return link.href;
    },

    async runAction(
      action: { key: string; version?: string; userId: string; props: object; stashFiles: boolean },
      sending: Sending,
    ) {
      const json = {
        id: action.key,
        version: action.version,
        external_user_id: action.userId,
        configured_props: action.props,
        stash_id: action.stashFiles ? "NEW" : undefined,
      };
      await headers();
      const run = await sending.publish(() => call({ path: "/actions/run", json, reply: runReply, publishes: true }));
      // A component that throws still answers 200.
      if (run.error) throw new ServiceError("permanent", quoting("The action failed.", "Pipedream", run.error.message));
      const summary = run.exports?.$summary;
      return {
        returned: run.ret,
        summary: typeof summary === "string" ? summary : undefined,
        files: (run.exports?.$filestash_uploads ?? []).map((file) => ({ path: file.path, url: file.get_url })),
      };
    },
  };
}
