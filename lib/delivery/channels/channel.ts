import { z } from "zod";
import type { ActionFile, ActionPreview, ActionText } from "@/lib/contract/action";
import type { ChannelGuide } from "@/lib/contract/channel";
import type { DeliveryResult } from "@/lib/contract/connection";
import { AppError } from "@/lib/errors";
import type { Config } from "@/lib/platform/config";
import type { Services } from "@/lib/platform/services";
import type { OutgoingFile, Sending } from "../calls/sending";
import { anyFile, type FileRules, SHARE_LINK_DAYS } from "./file-rules";

/** An opened connection, for one user. */
export type ChannelAccount = {
  services: Services;
  connectionId: string;
  /** What the channel's `address` gave. */
  address: string;
  userId: string;
  settings: unknown;
  /** Replaces the stored settings under a lock that all processes share, and gives the new ones. */
  updateSettings<Settings extends object>(change: (current: unknown) => Promise<Settings>): Promise<Settings>;
};

export type AttachedFile = ActionFile & { index: number; animated: boolean };

export type Drafting = {
  account: ChannelAccount;
  /** Takes an artifact's id or any URL, and makes the file fit. Throws when it cannot go out. */
  attach(source: string, rules: FileRules): Promise<AttachedFile>;
  /** The artifact that an id or a URL of ours names. */
  ownArtifactId(source: string): string | undefined;
};

/** A delivery as the approver sees it. `details` is stored: it holds ids, never links. */
export type Draft<Details> = Partial<Omit<ActionPreview, "files">> & { recipients?: string[]; details: Details };

export type Texts = Partial<Record<string, string>>;

type Approved<Details> = { account: ChannelAccount; details: Details; texts: Texts; files: OutgoingFile[] };

export type Sent = DeliveryResult & { returned?: unknown; files?: { path: string; url: string }[] };

export type DeliveryTool<Input = unknown, Details = unknown> = {
  name: string;
  title: string;
  description: string;
  input: z.ZodObject & z.ZodType<Input>;
  draft(input: Input, drafting: Drafting): Promise<Draft<Details>>;
  /** Throws when the texts break a rule other than their `maxLength`. Runs again on the approver's corrections. */
  checkTexts?(texts: Texts, details: Details): void;
  send(delivery: Approved<Details>, sending: Sending): Promise<Sent>;
  /** After a crash in `sending.publish`: asks the service, by its memo, whether it went out. */
  findSent?(account: ChannelAccount, memo: string): Promise<Sent | undefined>;
};

/** A tool that only reads from the service, and so needs a grant but no approval. */
export type LookupTool<Input = unknown> = {
  name: string;
  title: string;
  description: string;
  input: z.ZodObject & z.ZodType<Input>;
  run(input: Input, account: ChannelAccount): Promise<Record<string, unknown>>;
};

/** One outside service. Each folder here exports one, and docs/extending.md has a worked example. */
export type Channel = {
  /** What the pages say about it. */
  guide: ChannelGuide;
  /** The service's base URL. It comes from the configuration, so that no user can point a connection elsewhere. */
  address(config: Config, settings: Record<string, unknown>): string;
  settings: z.ZodType<Record<string, unknown>>;
  /** The settings that may be shown again. All others are secrets. */
  publicSettings: string[];
  /** The settings that decide which account sends. */
  accountSettings: string[];
  /** Proves the credentials without sending anything, and gives the account's name. */
  test(account: ChannelAccount): Promise<string>;
  /** How a file that it does not take can go out as a share link, where a tool makes one. */
  shareAdvice?: string;
  /** Brings a recipient, or an entry of the allow-list, to one spelling. By default they are e-mail addresses. */
  plainRecipient?(written: string): string;
  /** It downloads files from us, and so needs a public address for this server. */
  fetchesByLink?: true;
  /** It reports back at `/api/connections/{id}/webhook`. */
  hasWebhook?: true;
  tools: DeliveryTool[];
  lookups?: LookupTool[];
};

export const deliveryTool = <Input, Details>(tool: DeliveryTool<Input, Details>): DeliveryTool => tool;
export const lookupTool = <Input>(tool: LookupTool<Input>): LookupTool => tool;

export const secretSetting = z
  .string()
  .trim()
  .regex(/^[!-~]{1,4000}$/, "must be pasted whole, without spaces");

/** It becomes part of a path. */
export const idSetting = z
  .string()
  .trim()
  .regex(/^[\w-]{1,100}$/, "must be the id alone, not a name, phone number or URL");

export const artifactIdInput = z.string().max(2000).describe("The file to send.");
export const urlInput = z.string().max(8000).optional().describe("A web address, in place of a stored file.");
export const textInput = z.string().max(100_000);
export const altTextInput = textInput.optional().describe("Describes the picture for people who cannot see it.");

export function oneSource(artifactId: string | undefined, url: string | undefined, urlName: string): string {
  const source = artifactId || url;
  if (source && !(artifactId && url)) return source;
  throw new AppError("invalid_request", `Give either artifactId or ${urlName}.`);
}

export function editable(name: string, label: string, value: string | undefined, maxLength?: number): ActionText {
  return { name, label, value: value ?? "", maxLength };
}

/** Attaches a file that goes out as a share link, and gives the field that tells the approver so. */
export async function attachShareLink(source: string, attach: Drafting["attach"]) {
  const { fileName } = await attach(source, { ...anyFile, byLink: "reader" });
  const value = `Added after the text. Anyone who has it can open ${fileName} for up to ${SHARE_LINK_DAYS} days.`;
  return { label: "Share link", value };
}

export async function withShareLink(text: string | undefined, file: OutgoingFile): Promise<string> {
  return [text?.trim(), await file.shareUrl()].filter(Boolean).join("\n");
}

export function onlyFile([file]: OutgoingFile[]): OutgoingFile {
  if (!file) throw new Error("The delivery has no file");
  return file;
}
