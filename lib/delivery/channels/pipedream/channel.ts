import { z } from "zod";
import type { LinkedAccount } from "@/lib/contract/connection";
import { AppError } from "@/lib/errors";
import {
  type Channel,
  type ChannelAccount,
  type Drafting,
  deliveryTool,
  editable,
  idSetting,
  lookupTool,
  secretSetting,
} from "../channel";
import { type PipedreamProp, pipedreamClient } from "./client";
import { companionProp, detachLinks, draftFileProp, type FileProp, filePropValue, signLinks } from "./files";
import { guide } from "./guide";

const settings = z.object({
  clientId: secretSetting,
  clientSecret: secretSetting,
  projectId: idSetting,
  environment: z.enum(["development", "production"]).default("production"),
});

export const connectPipedream = (account: ChannelAccount) =>
  pipedreamClient({ baseUrl: account.address, ...settings.parse(account.settings) });

/** The accounts that this user has linked. Users of one connection never see each other's. */
export async function linkedAccounts(account: ChannelAccount, app?: string): Promise<LinkedAccount[]> {
  const accounts = await connectPipedream(account).listAccounts(account.userId, app);
  return accounts.map((linked) => ({
    id: linked.id,
    app: linked.app ?? app ?? "",
    name: linked.name ?? linked.id,
    healthy: linked.healthy !== false && !linked.dead,
  }));
}

async function chooseAccount(prop: PipedreamProp, given: unknown, account: ChannelAccount): Promise<LinkedAccount> {
  const app = prop.app ?? prop.name;
  const chosen = z.object({ authProvisionId: z.string() }).safeParse(given).data?.authProvisionId ?? given;
  const healthy = (await linkedAccounts(account, app)).filter((linked) => linked.healthy);
  const [first, ...others] = healthy.filter(({ id, name }) => chosen === undefined || chosen === id || chosen === name);
  if (first && others.length === 0) return first;
  if (healthy.length === 0) {
    throw new AppError("conflict", `Link a ${app} account first, under Settings → Connections → Pipedream.`);
  }
  const choices = healthy.map(({ id, name }) => `${id} (${name})`).join(", ");
  throw new AppError("invalid_request", `Set the prop ${prop.name} to one of your linked accounts: ${choices}.`);
}

const RECIPIENT_PROP = /^(to|cc|bcc|(to|cc|bcc)?_?(emails?|recipients?)|conversation|channel(_?id)?)$/i;
const TEXT_PROP = /subject|title|body$|text|message|comment|caption|description|content$|html/i;

const inWords = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/** Sorts the caller's props into accounts, files and the rest. */
async function sortProps(given: Record<string, unknown>, declared: PipedreamProp[], drafting: Drafting) {
  const plain = { ...given };
  const accounts: Record<string, LinkedAccount> = {};
  for (const prop of declared.filter(({ type }) => type === "app")) {
    accounts[prop.name] = await chooseAccount(prop, given[prop.name], drafting.account);
    delete plain[prop.name];
  }

  const fileNames: string[] = [];
  const attach: Drafting["attach"] = async (source, rules) => {
    const file = await drafting.attach(source, rules);
    fileNames[file.index] = file.fileName;
    return file;
  };
  const fileProps: FileProp[] = [];
  for (const [name, value] of Object.entries(plain)) {
    const prop = declared.find((candidate) => candidate.name === name);
    const fileProp = await draftFileProp({ name, value, prop }, { ...drafting, attach });
    if (!fileProp) continue;
    fileProps.push(fileProp);
    delete plain[name];
    const companion = companionProp(fileProp, declared);
    const names = fileProp.items.map((item) => ("file" in item ? fileNames[item.file] : inWords(item.given)));
    if (companion) plain[companion.name] ??= fileProp.isList ? names : names[0];
  }
  return { accounts, fileProps, ...(await detachLinks(plain, drafting)) };
}

function propWarnings(names: string[], declared: PipedreamProp[]): string[] {
  const isNeeded = (prop: PipedreamProp) =>
    /^(string|integer)/.test(prop.type) && !prop.optional && !("default" in prop);
  const missing = declared.filter((prop) => isNeeded(prop) && !names.includes(prop.name));
  const unknown = names.filter((name) => !declared.some((prop) => prop.name === name));
  return [
    ...missing.map(({ name }) => `The action asks for the prop ${name}, which is not set.`),
    ...unknown.map((name) => `The action declares no prop ${name}, and may ignore it.`),
  ];
}

const actionInput = z
  .string()
  .regex(/^[\w~@][\w~@/.-]{0,200}$/, "must be an action's key")
  .describe("The action's key, such as gmail-send-email.");

const runAction = deliveryTool({
  name: "pipedream__run_action",
  title: "Run a Pipedream action",
  description:
    "Runs an action of Gmail, Slack, Drive or another app with the user's linked account. Read its props first with " +
    'pipedream__read_action. Where a prop takes files, give { "artifactId": … } for each.',
  input: z.object({ action: actionInput, props: z.record(z.string(), z.unknown()) }),
  async draft({ action, props: given }, drafting) {
    const component = await connectPipedream(drafting.account).readAction(action);
    const declared = component.configurable_props;
    const { accounts, props, fileProps, linkedFiles } = await sortProps(given, declared, drafting);

    const labelOf = (name: string) => declared.find((prop) => prop.name === name)?.label ?? name;
    const fields = [
      { label: "Action", value: component.name ? `${component.name} (${action})` : action },
      ...Object.values(accounts).map(({ app, name }) => ({ label: "As", value: `${name} (${app})` })),
    ];
    const recipients: string[] = [];
    const texts = [];
    for (const [name, value] of Object.entries(props)) {
      if (RECIPIENT_PROP.test(name)) recipients.push(...[value].flat().flatMap((one) => inWords(one).split(/[,;]/)));
      if (typeof value === "string" && TEXT_PROP.test(name)) {
        texts.push(editable(name, labelOf(name), value));
        delete props[name];
      } else {
        fields.push({ label: labelOf(name), value: [value].flat().map(inWords).join(", ") });
      }
    }
    for (const { name, items } of fileProps) {
      for (const item of items) if ("given" in item) fields.push({ label: labelOf(name), value: inWords(item.given) });
    }
    const warnings = propWarnings([...Object.keys(given), ...Object.keys(props)], declared);
    for (const [name, { id }] of Object.entries(accounts)) props[name] = { authProvisionId: id };

    return {
      recipients: recipients.map((recipient) => recipient.trim()).filter(Boolean),
      fields,
      texts,
      warnings: [...new Set(warnings)],
      details: {
        key: action,
        version: component.version,
        stashFiles: Boolean(component.stash),
        props,
        fileProps,
        linkedFiles,
      },
    };
  },
  async send({ account, details, texts, files }, sending) {
    const props = await signLinks({ ...details.props, ...texts }, details.linkedFiles, files);
    for (const fileProp of details.fileProps) props[fileProp.name] = await filePropValue(fileProp, files);
    const run = { ...details, userId: account.userId, props };
    const { summary, ...outcome } = await connectPipedream(account).runAction(run, sending);
    return { ...outcome, note: summary };
  },
});

const brief = (text: string | null | undefined) => text?.slice(0, 300);

const searchActions = lookupTool({
  name: "pipedream__search_actions",
  title: "Search Pipedream actions",
  description: "Finds Pipedream actions, such as sending an email or uploading to Slack.",
  input: z.object({
    q: z.string().max(200).optional(),
    app: z.string().max(100).optional().describe("An app's slug, such as gmail or slack_v2."),
  }),
  async run(input, account) {
    const found = await connectPipedream(account).searchActions(input);
    return {
      actions: found.map(({ key, name, description }) => ({ action: key, name, description: brief(description) })),
    };
  },
});

const readAction = lookupTool({
  name: "pipedream__read_action",
  title: "Read a Pipedream action",
  description: "Gives a Pipedream action's props, and the user's linked accounts that it can run with.",
  input: z.object({ action: actionInput }),
  async run({ action }, account) {
    const component = await connectPipedream(account).readAction(action);
    const props = await Promise.all(
      component.configurable_props.map(async (prop) => ({
        ...prop,
        description: brief(prop.description),
        options: Array.isArray(prop.options) ? prop.options.slice(0, 50) : undefined,
        linkedAccounts: prop.type === "app" ? await linkedAccounts(account, prop.app ?? prop.name) : undefined,
      })),
    );
    return { action, name: component.name, description: brief(component.description), props };
  },
});

export const pipedream: Channel = {
  guide,
  address: (config) => config.PIPEDREAM_BASE_URL,
  fetchesByLink: true,
  settings,
  accountSettings: ["projectId", "environment"],
  publicSettings: ["clientId", "projectId", "environment"],
  async test(account) {
    await linkedAccounts(account);
    const { projectId, environment } = settings.parse(account.settings);
    return `${projectId}, ${environment}`;
  },
  tools: [runAction],
  lookups: [searchActions, readAction],
};
