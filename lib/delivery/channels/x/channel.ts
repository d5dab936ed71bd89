import { z } from "zod";
import { X_MAX_POST_LENGTH, xPostLength } from "@/lib/contract/x-post-length";
import { AppError } from "@/lib/errors";
import {
  type AttachedFile,
  artifactIdInput,
  attachShareLink,
  type Channel,
  type ChannelAccount,
  deliveryTool,
  editable,
  secretSetting,
  textInput,
  withShareLink,
} from "../channel";
import type { FileRules } from "../file-rules";
import { oauth1Authorizer, refreshXToken, type XAuthorizer } from "./auth";
import { type XMedia, xClient } from "./client";
import { guide } from "./guide";

const oauth1Settings = z.object({
  apiKey: secretSetting,
  apiSecret: secretSetting,
  accessToken: secretSetting,
  accessSecret: secretSetting,
});
const oauth2Settings = z.object({
  clientId: secretSetting,
  clientSecret: secretSetting.optional(),
  refreshToken: secretSetting,
});
const oauth2State = oauth2Settings.extend({ bearerToken: z.string().optional(), expiresAt: z.number().default(0) });

const settings = z.union([oauth1Settings, oauth2Settings], {
  error: "must hold either apiKey, apiSecret, accessToken and accessSecret, or clientId and refreshToken",
});

const isFresh = ({ expiresAt }: { expiresAt: number }) => expiresAt > Date.now() + 60_000;

function oauth2Authorizer(account: ChannelAccount): XAuthorizer {
  let state = oauth2State.parse(account.settings);

  async function renew() {
    state = await account.updateSettings(async (stored) => {
      const current = oauth2State.parse(stored);
      // Another sender has refreshed while this one waited for the lock.
      if (current.bearerToken !== state.bearerToken && isFresh(current)) return current;
      const { accessToken, ...rotated } = await refreshXToken(account.address, current);
      return { ...current, ...rotated, bearerToken: accessToken };
    });
  }

  return {
    renew,
    async header() {
      if (!isFresh(state)) await renew();
      return `Bearer ${state.bearerToken}`;
    },
  };
}

function connect(account: ChannelAccount) {
  const keys = oauth1Settings.safeParse(account.settings).data;
  return xClient({ baseUrl: account.address, authorizer: keys ? oauth1Authorizer(keys) : oauth2Authorizer(account) });
}

const mediaRules: FileRules = {
  takes: "images, GIFs, and MP4 or MOV videos",
  image: { formats: ["jpeg", "png", "gif", "webp"], maxBytes: 5e6, maxAnimatedBytes: 15e6, maxEdge: 8192 },
  asIs: [
    {
      types: /^video\/(mp4|quicktime)$/,
      maxBytes: 512e6,
      media: {
        seconds: { min: 0.5, max: 140 },
        videoCodecs: ["avc"],
        audioCodecs: ["aac"],
        framesPerSecond: { min: 0, max: 60 },
        maxStretch: 3,
      },
    },
  ],
};

function categoryOf({ contentType, animated }: AttachedFile): XMedia["category"] {
  if (contentType.startsWith("video/")) return "tweet_video";
  return animated ? "tweet_gif" : "tweet_image";
}

const tooMuchMedia = () =>
  new AppError(
    "invalid_request",
    "A post on X takes 4 images, or 1 GIF, or 1 video. Split the files over several posts.",
  );

const postTweet = deliveryTool({
  name: "x_twitter__post_tweet",
  title: "Post on X",
  description: "Posts on X (Twitter): up to 280 characters, with 4 images, or 1 GIF, or 1 video.",
  input: z.object({
    text: textInput,
    mediaArtifactIds: z.array(artifactIdInput).max(100).optional(),
    altTexts: z.array(textInput).max(100).optional().describe("Describes each picture, in the same order."),
    linkArtifactId: artifactIdInput
      .optional()
      .describe("Any other file, such as a PDF, to add as a public share link."),
    madeWithAi: z.boolean().optional().describe("Has X label the media as made with AI."),
  }),
  async draft({ text, mediaArtifactIds = [], altTexts = [], linkArtifactId, madeWithAi }, { attach }) {
    if (mediaArtifactIds.length > 4) throw tooMuchMedia();
    const files: AttachedFile[] = [];
    for (const id of mediaArtifactIds) files.push(await attach(id, mediaRules));
    const categories = files.map(categoryOf);
    if (files.length > 1 && categories.some((category) => category !== "tweet_image")) throw tooMuchMedia();

    const pictures = files.filter((file) => categoryOf(file) !== "tweet_video");
    const altText = ({ index }: AttachedFile) =>
      editable(`altText${index + 1}`, files.length > 1 ? `Alt text ${index + 1}` : "Alt text", altTexts[index], 1000);
    const fields = madeWithAi ? [{ label: "Label", value: "Made with AI" }] : [];
    if (linkArtifactId) fields.push(await attachShareLink(linkArtifactId, attach));
    return {
      fields,
      texts: [editable("text", "Text", text), ...pictures.map(altText)],
      details: { categories, madeWithAi, hasLink: Boolean(linkArtifactId) },
    };
  },
  checkTexts({ text = "" }, { categories, hasLink }) {
    const length = xPostLength(hasLink ? `${text.trim()} https://link` : text);
    if (!text.trim() && categories.length === 0 && !hasLink) {
      throw new AppError("invalid_request", "A post needs text or media.");
    }
    if (length > X_MAX_POST_LENGTH) {
      const message = `X counts this text${hasLink ? " and its link" : ""} as ${length} characters, and takes ${X_MAX_POST_LENGTH}. Shorten it.`;
      throw new AppError("invalid_request", message);
    }
  },
  async send({ account, details, texts, files }, sending) {
    const linked = files[details.categories.length];
    const text = linked ? await withShareLink(texts.text, linked) : (texts.text ?? "");
    const media = files.slice(0, details.categories.length).map((file, index) => ({
      file,
      category: details.categories[index] ?? "tweet_image",
      altText: texts[`altText${index + 1}`],
    }));
    return connect(account).post({ text, media, madeWithAi: details.madeWithAi }, sending);
  },
});

export const x: Channel = {
  guide,
  address: (config) => config.Channels__XBaseUrl,
  settings,
  accountSettings: ["accessToken", "refreshToken"],
  publicSettings: ["clientId"],
  test: (account) => connect(account).accountName(),
  shareAdvice: "Any file can go as a share link (linkArtifactId).",
  tools: [postTweet],
};
