import { z } from "zod";
import { AppError } from "@/lib/errors";
import {
  artifactIdInput,
  attachShareLink,
  type Channel,
  type ChannelAccount,
  deliveryTool,
  editable,
  idSetting,
  lookupTool,
  oneSource,
  onlyFile,
  secretSetting,
  textInput,
  urlInput,
  withShareLink,
} from "../channel";
import type { FileRules } from "../file-rules";
import { graphAddress } from "../meta";
import { type WhatsAppMediaType, WINDOW_CLOSED, whatsAppClient } from "./client";
import { guide } from "./guide";
import { watchingWindow, windowFor } from "./window";

export const whatsAppSettings = z.object({
  accessToken: secretSetting,
  phoneNumberId: idSetting,
  businessAccountId: idSetting.optional(),
  appSecret: secretSetting.optional(),
});

const connect = ({ address, settings }: ChannelAccount) =>
  whatsAppClient({ baseUrl: address, ...whatsAppSettings.parse(settings) });

const MAX_TEXT_LENGTH = 1024;

const image = { formats: ["jpeg", "png"], maxBytes: 5e6, trueColour: true };
const video = {
  types: /^video\/(mp4|3gpp)$/,
  maxBytes: 16e6,
  media: { videoCodecs: ["avc"], audioCodecs: ["aac"], maxAudioTracks: 1 },
};

const rules: Record<WhatsAppMediaType | "header", FileRules> = {
  image: { takes: "pictures as images", otherwise: "Send a PDF or an Office file as a document.", image },
  video: { takes: "MP4 and 3GP videos", asIs: [video] },
  audio: {
    takes: "AAC, AMR, MP3, M4A and Opus recordings",
    asIs: [
      { types: /^audio\/(aac|amr|mpeg|mp4)$/, maxBytes: 16e6 },
      { types: /^audio\/ogg$/, maxBytes: 16e6, media: { audioCodecs: ["opus"], maxChannels: 1 } },
    ],
  },
  document: {
    takes: "PDF, Word, Excel, PowerPoint and plain text documents",
    otherwise: "Send a picture as an image, a table as XLSX, and other text as PDF.",
    asIs: [
      { types: /^(text\/plain|application\/(pdf|msword|vnd\.ms-(excel|powerpoint)))$/, maxBytes: 100e6 },
      {
        types: /^application\/vnd\.openxmlformats-officedocument\.\w+\.(document|sheet|presentation)$/,
        maxBytes: 100e6,
      },
    ],
  },
  header: {
    takes: "an image, an MP4 video or a PDF as a template's header",
    image,
    asIs: [video, { types: /^application\/pdf$/, maxBytes: 100e6 }],
  },
};

const toInput = z.string().max(40).describe("The phone number with its country code, such as +14155550123.");

/** Without the plus, WhatsApp may put the sender's country code in front and reach a stranger. */
function internationalNumber(written: string): string {
  const digits = written
    .replace("(0)", "")
    .replace(/[\s().\p{Pd}\p{Cf}]/gu, "")
    .replace(/^(\+|00)/, "");
  if (/^[1-9]\d{6,14}$/.test(digits)) return `+${digits}`;
  throw new AppError("invalid_request", "Give the phone number with its country code, such as +14155550123.");
}

function draftRecipient(written: string) {
  const to = internationalNumber(written);
  const warning = `The number was given without a +. Check that ${to} starts with its country code.`;
  return {
    recipients: [to],
    fields: [{ label: "To", value: to }],
    warnings: /^\D*(\+|00)/.test(written) ? [] : [warning],
    details: { to },
  };
}

/** The start of every message but a template: a number whose 24-hour window may be open. */
async function draftWithinWindow(written: string, account: ChannelAccount) {
  const draft = draftRecipient(written);
  const window = await windowFor(account, draft.details.to);
  if (window === "closed") throw new AppError("conflict", WINDOW_CLOSED);
  const warning = "The 24-hour window was closed at the last try. Unless they have written since, send a template.";
  if (window === "was_closed") draft.warnings.push(warning);
  return draft;
}

function sendMedia(type: WhatsAppMediaType, what: string) {
  const urlName = `${type}Url`;
  const hasCaption = type !== "audio";
  const shape: Record<string, z.ZodType<string | undefined>> = {
    to: toInput,
    artifactId: artifactIdInput.optional(),
    [urlName]: urlInput,
  };
  if (hasCaption) shape.caption = textInput.optional();

  return deliveryTool({
    name: `whatsapp_business__send_${type}`,
    title: `Send ${what} on WhatsApp`,
    description: `Sends ${what} to a WhatsApp number that has written within the last 24 hours.`,
    input: z.object(shape),
    async draft(input, { attach, account }) {
      const draft = await draftWithinWindow(input.to ?? "", account);
      await attach(oneSource(input.artifactId, input[urlName], urlName), rules[type]);
      return { ...draft, texts: hasCaption ? [editable("caption", "Caption", input.caption, MAX_TEXT_LENGTH)] : [] };
    },
    send: ({ account, details, texts, files }, sending) =>
      watchingWindow(account, details.to, () =>
        connect(account).sendMedia({ to: details.to, type, file: onlyFile(files), caption: texts.caption }, sending),
      ),
  });
}

const sendLink = deliveryTool({
  name: "whatsapp_business__send_link",
  title: "Send a link to a file on WhatsApp",
  description:
    "Sends a public share link to a file that WhatsApp does not take, such as a ZIP, a CSV or a mesh, to a number " +
    "that has written within the last 24 hours.",
  input: z.object({ to: toInput, artifactId: artifactIdInput, text: textInput.optional() }),
  async draft({ to, artifactId, text }, { attach, account }) {
    const draft = await draftWithinWindow(to, account);
    const fields = [...draft.fields, await attachShareLink(artifactId, attach)];
    return { ...draft, fields, texts: [editable("text", "Text", text, MAX_TEXT_LENGTH)] };
  },
  send: ({ account, details, texts, files }, sending) =>
    watchingWindow(account, details.to, async () =>
      connect(account).sendText({ to: details.to, text: await withShareLink(texts.text, onlyFile(files)) }, sending),
    ),
});

function headerType(contentType: string): WhatsAppMediaType {
  if (contentType.startsWith("image/")) return "image";
  return contentType.startsWith("video/") ? "video" : "document";
}

const sendTemplate = deliveryTool({
  name: "whatsapp_business__send_template",
  title: "Send a template on WhatsApp",
  description: "Sends a message template that Meta has approved: the only way outside the 24-hour window.",
  input: z.object({
    to: toInput,
    template: z.string().min(1).max(512),
    language: z.string().min(2).max(20).describe("The template's language code, such as en_US."),
    parameters: z.array(textInput).max(100).optional().describe("The values of {{1}}, {{2}}, … in its body."),
    artifactId: artifactIdInput.optional().describe("The image, video or PDF of its header."),
  }),
  async draft({ template, language, parameters = [], ...input }, { attach }) {
    const draft = draftRecipient(input.to);
    if (input.artifactId) await attach(input.artifactId, rules.header);
    const texts = parameters.map((value, index) =>
      editable(`${index + 1}`, `{{${index + 1}}}`, value, MAX_TEXT_LENGTH),
    );
    return {
      ...draft,
      fields: [...draft.fields, { label: "Template", value: `${template} (${language})` }],
      texts,
      details: { ...draft.details, template, language, parameterNames: texts.map(({ name }) => name) },
    };
  },
  checkTexts(texts) {
    if (Object.values(texts).some((text) => !text || /[\n\t]/.test(text))) {
      throw new AppError("invalid_request", "A template's parameter must be one line of text, and not empty.");
    }
  },
  send({ account, details, texts, files: [file] }, sending) {
    const parameters = details.parameterNames.map((name) => texts[name] ?? "");
    const header = file && { type: headerType(file.contentType), file };
    return connect(account).sendTemplate({ ...details, parameters, header }, sending);
  },
});

const listTemplates = lookupTool({
  name: "whatsapp_business__list_templates",
  title: "List WhatsApp templates",
  description: "Lists the approved WhatsApp templates, with their languages, header types and text.",
  input: z.object({}),
  async run(_input, account) {
    const { businessAccountId } = whatsAppSettings.parse(account.settings);
    if (businessAccountId) return { templates: await connect(account).listTemplates(businessAccountId) };
    throw new AppError("conflict", "Add the WhatsApp Business Account ID to the connection to list its templates.");
  },
});

const digitsOf = (phone: string) =>
  phone
    .replace("(0)", "")
    .replace(/[^\d*]/g, "")
    .replace(/^00/, "");

export const whatsApp: Channel = {
  guide,
  address: (config) => graphAddress(config),
  settings: whatsAppSettings,
  accountSettings: ["phoneNumberId"],
  publicSettings: ["phoneNumberId", "businessAccountId"],
  test: (account) => connect(account).accountName(),
  plainRecipient: digitsOf,
  hasWebhook: true,
  shareAdvice: "Any file can go as a share link (whatsapp_business__send_link).",
  tools: [
    sendMedia("image", "an image"),
    sendMedia("document", "a document"),
    sendMedia("video", "a video"),
    sendMedia("audio", "a recording"),
    sendLink,
    sendTemplate,
  ],
  lookups: [listTemplates],
};
