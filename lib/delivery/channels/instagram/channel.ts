import { z } from "zod";
import { AppError } from "@/lib/errors";
import {
  altTextInput,
  artifactIdInput,
  type Channel,
  type ChannelAccount,
  deliveryTool,
  editable,
  idSetting,
  oneSource,
  onlyFile,
  secretSetting,
  type Texts,
  textInput,
  urlInput,
} from "../channel";
import type { FileRules } from "../file-rules";
import { graphAddress } from "../meta";
import { instagramClient } from "./client";
import { guide } from "./guide";

const settings = z.object({ accessToken: secretSetting, accountId: idSetting });

/** Tokens from Instagram Login work only at Instagram's own host. */
const addressOf: Channel["address"] = (config, { accessToken }) =>
  String(accessToken).startsWith("IG")
    ? graphAddress(
        config,
        config.Channels__InstagramBaseUrl ?? config.Channels__MetaBaseUrl ?? "https://graph.instagram.com",
      )
    : graphAddress(config);

const connect = (account: ChannelAccount) =>
  instagramClient({ baseUrl: account.address, ...settings.parse(account.settings) });

const imageRules: FileRules = {
  takes: "pictures as images",
  otherwise: "Publish a video as a reel.",
  image: { formats: ["jpeg"], maxBytes: 8 * 2 ** 20, ratio: { min: 0.8, max: 1.91 } },
  byLink: "service",
};

const reelRules: FileRules = {
  takes: "MP4 and MOV videos as reels",
  asIs: [
    {
      types: /^video\/(mp4|quicktime)$/,
      maxBytes: 300e6,
      media: {
        seconds: { min: 3, max: 900 },
        videoCodecs: ["avc", "hevc"],
        audioCodecs: ["aac"],
        framesPerSecond: { min: 23, max: 60 },
        maxWidth: 1920,
      },
    },
  ],
  byLink: "service",
};

const caption = (value: string | undefined) => editable("caption", "Caption", value, 2200);

function checkTexts({ caption = "" }: Texts) {
  const hashtags = caption.match(/#[\p{L}\p{N}_]+/gu)?.length ?? 0;
  const mentions = caption.match(/(?<![\w.])@[\w.]+/g)?.length ?? 0;
  if (hashtags > 30 || mentions > 20) {
    const found = `This one has ${hashtags} and ${mentions}.`;
    throw new AppError("invalid_request", `An Instagram caption may have 30 hashtags and 20 mentions. ${found}`);
  }
}

const findSent = (account: ChannelAccount, containerId: string) => connect(account).findPublished(containerId);

const publishImage = deliveryTool({
  name: "instagram__publish_image",
  title: "Publish an image on Instagram",
  description: "Publishes an image on Instagram. Any picture will do: it is converted to JPEG and padded as needed.",
  input: z.object({
    artifactId: artifactIdInput.optional(),
    imageUrl: urlInput,
    caption: textInput.optional(),
    altText: altTextInput,
  }),
  async draft(input, { attach }) {
    await attach(oneSource(input.artifactId, input.imageUrl, "imageUrl"), imageRules);
    return { texts: [caption(input.caption), editable("altText", "Alt text", input.altText, 1000)], details: {} };
  },
  checkTexts,
  send({ account, texts, files }, sending) {
    const post = { file: onlyFile(files), caption: texts.caption || undefined, altText: texts.altText || undefined };
    return connect(account).publishImage(post, sending);
  },
  findSent,
});

const publishReel = deliveryTool({
  name: "instagram__publish_reel",
  title: "Publish a reel on Instagram",
  description: "Publishes a video of 3 seconds to 15 minutes as an Instagram reel.",
  input: z.object({ artifactId: artifactIdInput.optional(), videoUrl: urlInput, caption: textInput.optional() }),
  async draft(input, { attach }) {
    await attach(oneSource(input.artifactId, input.videoUrl, "videoUrl"), reelRules);
    return { texts: [caption(input.caption)], details: {} };
  },
  checkTexts,
  send: ({ account, texts, files }, sending) =>
    connect(account).publishReel({ file: onlyFile(files), caption: texts.caption || undefined }, sending),
  findSent,
});

export const instagram: Channel = {
  guide,
  address: addressOf,
  fetchesByLink: true,
  settings,
  accountSettings: ["accountId"],
  publicSettings: ["accountId"],
  test: (account) => connect(account).accountName(),
  tools: [publishImage, publishReel],
};
