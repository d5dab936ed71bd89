import { z } from "zod";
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
  textInput,
  urlInput,
} from "../channel";
import type { FileRules } from "../file-rules";
import { graphAddress } from "../meta";
import { facebookClient } from "./client";
import { guide } from "./guide";

const settings = z.object({ accessToken: secretSetting, pageId: idSetting });

const connect = (account: ChannelAccount) =>
  facebookClient({ baseUrl: account.address, ...settings.parse(account.settings) });

const MAX_MESSAGE_LENGTH = 63_206;

const photoRules: FileRules = {
  takes: "pictures as photos",
  image: { formats: ["jpeg", "png", "gif", "tiff"], maxBytes: 10e6, maxAnimatedBytes: 10e6 },
  asIs: [{ types: /^image\/bmp$/, maxBytes: 10e6 }],
  byLink: "service",
};

const videoRules: FileRules = {
  takes: "video files as videos",
  asIs: [{ types: /^video\//, maxBytes: 1e9, media: { seconds: { min: 0, max: 1200 } } }],
  byLink: "service",
};

const publishPhoto = deliveryTool({
  name: "facebook__publish_photo",
  title: "Publish a photo on Facebook",
  description: "Publishes a photo on a Facebook Page.",
  input: z.object({
    message: textInput,
    artifactId: artifactIdInput.optional(),
    imageUrl: urlInput,
    altText: altTextInput,
  }),
  async draft({ message, artifactId, imageUrl, altText }, { attach }) {
    await attach(oneSource(artifactId, imageUrl, "imageUrl"), photoRules);
    const texts = [
      editable("message", "Text", message, MAX_MESSAGE_LENGTH),
      editable("altText", "Alt text", altText, 1000),
    ];
    return { texts, details: {} };
  },
  send({ account, texts, files }, sending) {
    const post = { file: onlyFile(files), message: texts.message ?? "", altText: texts.altText || undefined };
    return connect(account).publishPhoto(post, sending);
  },
});

const publishVideo = deliveryTool({
  name: "facebook__publish_video",
  title: "Publish a video on Facebook",
  description: "Publishes a video on a Facebook Page.",
  input: z.object({
    message: textInput,
    artifactId: artifactIdInput.optional(),
    videoUrl: urlInput,
    title: textInput.optional(),
  }),
  async draft({ message, artifactId, videoUrl, title }, { attach }) {
    await attach(oneSource(artifactId, videoUrl, "videoUrl"), videoRules);
    const texts = [editable("message", "Text", message, MAX_MESSAGE_LENGTH), editable("title", "Title", title, 255)];
    return { texts, details: {} };
  },
  send({ account, texts, files }, sending) {
    const post = { file: onlyFile(files), message: texts.message ?? "", title: texts.title || undefined };
    return connect(account).publishVideo(post, sending);
  },
  findSent: async (account, videoId) => connect(account).unfinishedVideo(videoId),
});

export const facebook: Channel = {
  guide,
  address: (config) => graphAddress(config),
  fetchesByLink: true,
  settings,
  accountSettings: ["pageId"],
  publicSettings: ["pageId"],
  test: (account) => connect(account).accountName(),
  tools: [publishPhoto, publishVideo],
};
