import type { ConnectionRow } from "@/db/schema/delivery";
import type { ActionCall } from "@/lib/actions/request-action";
import { requireArtifact } from "@/lib/artifacts/access";
import { artifactIdIn } from "@/lib/artifacts/links/link-text";
import { readLinkToken, TOKEN_PATTERN } from "@/lib/artifacts/links/link-token";
import { requirePlacement } from "@/lib/artifacts/placement";
import { captureRemote, storeUriBody } from "@/lib/artifacts/store-remote";
import { requireScope } from "@/lib/auth/principal";
import type { ActionFile } from "@/lib/contract/action";
import { AppError } from "@/lib/errors";
import type { ChannelAccount, Drafting } from "../channels/channel";
import { channelOf } from "../channels/channels";
import type { FileRules } from "../channels/file-rules";
import { fitFile, MAX_SOURCE_IMAGE_BYTES } from "./fit-file";
import { requireReachable } from "./require-reachable";

const MAX_FILES = 50;

export type DeliveryCall = ActionCall & { signal: AbortSignal; caller: string };

const isShareLink = (text: string) => readLinkToken(TOKEN_PATTERN.exec(text)?.[0] ?? "")?.purpose === "share";

/** Bytes that can no longer change, so that what is approved is what goes out. */
async function storedArtifact(call: DeliveryCall, source: string, rules: FileRules) {
  const { services, principal, conversation, signal } = call;
  if (artifactIdIn(source) || !/^https?:\/\//i.test(source)) {
    return storeUriBody(services, await requireArtifact(services, principal, source, "share"));
  }
  requireScope(principal, "write");
  const limits = [rules.image ? MAX_SOURCE_IMAGE_BYTES : 0, ...(rules.asIs ?? []).map(({ maxBytes }) => maxBytes)];
  const maxBytes = Math.min(Math.max(...limits), services.config.Artifacts__MaxSizeBytes);
  const placement = await requirePlacement(services, principal, { conversationId: conversation?.id });
  return captureRemote(services, { ...placement, url: source, maxBytes, signal });
}

/** What a tool drafts with. `files` fills as it attaches them. */
export function startDrafting(call: DeliveryCall, connection: ConnectionRow, account: ChannelAccount) {
  const { services } = call;
  const { service } = connection;
  const files: ActionFile[] = [];

  const drafting: Drafting = {
    account,
    async attach(source, rules) {
      if (files.length >= MAX_FILES) {
        throw new AppError("limit_exceeded", `A delivery may have ${MAX_FILES} files. Put them in a ZIP.`);
      }
      requireReachable(services.baseUrl, { label: channelOf(service).guide.label, address: account.address, rules });
      const artifact = await storedArtifact(call, source.trim(), rules);
      const { animated, ...file } = await fitFile(services, artifact, { rules, service });
      return { ...file, animated, index: files.push(file) - 1 };
    },
    ownArtifactId: (source) => (isShareLink(source) ? undefined : artifactIdIn(source)),
  };
  return { drafting, files };
}
