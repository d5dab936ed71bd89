import { z } from "zod";
import {
  idReply,
  type Meanings,
  type MetaAccount,
  metaGraph,
  permanent,
  throttled,
  transient,
} from "@/lib/delivery/calls/meta-graph";
import type { OutgoingFile, Receipt, Sending } from "@/lib/delivery/calls/sending";

export type WhatsAppMediaType = "image" | "document" | "video" | "audio";
type Media = { type: WhatsAppMediaType; file: OutgoingFile };

export const WINDOW_CLOSED =
  "More than 24 hours have passed since this person last wrote, so WhatsApp takes only an approved template. " +
  "Send one (whatsapp_business__send_template), with the file as its header.";

export const whatsAppMeanings: Meanings = {
  80007: throttled,
  130429: throttled,
  131000: transient("WhatsApp has a passing fault."),
  131016: transient("WhatsApp is unavailable."),
  131026: permanent("The message cannot be delivered. Check that the number uses WhatsApp."),
  131030: permanent("A test number sends only to the recipients listed in Meta's app dashboard. Add this one there."),
  131047: permanent(WINDOW_CLOSED, "window_closed"),
  131048: permanent("WhatsApp has restricted this number, because too many of its messages were reported."),
  131053: permanent("WhatsApp refused the file."),
  131056: transient("WhatsApp takes one message every 6 seconds for one recipient.", "rate_limited"),
  132000: permanent("The template takes another number of parameters."),
  132001: permanent("There is no approved template of that name in that language."),
  132012: permanent("The template's header takes another type of file."),
};

const sendReply = z.object({ messages: z.tuple([idReply], z.unknown()) });
const numberReply = z.object({ display_phone_number: z.string().optional(), verified_name: z.string().optional() });
const templatesReply = z.object({
  data: z.array(
    z.object({
      name: z.string(),
      language: z.string(),
      status: z.string(),
      components: z.array(z.object({ type: z.string(), format: z.string().optional(), text: z.string().optional() })),
    }),
  ),
});

export function whatsAppClient(account: MetaAccount & { phoneNumberId: string; appSecret?: string }) {
  const call = metaGraph("WhatsApp", account, whatsAppMeanings);
  const numberPath = `/${account.phoneNumberId}`;

  async function upload({ type, file }: Media, sending: Sending) {
    sending.report(`Uploading ${file.fileName}`);
    const form = new FormData();
    form.set("messaging_product", "whatsapp");
    form.set("type", file.contentType);
    form.set("file", await file.blob(), file.fileName);
    const { id } = await call({ path: `${numberPath}/media`, form, reply: idReply });
    return { id, filename: type === "document" ? file.fileName : undefined };
  }

  async function send(to: string, type: string, content: object, sending: Sending): Promise<Receipt> {
    const json = {
      messaging_product: "whatsapp",
      recipient_type: "individual",
      to,
      type,
      [type]: content,
      // Receipts repeat it, and so can settle a message whose reply was lost. They are heard only with the secret.
      biz_opaque_callback_data: account.appSecret && sending.reference,
    };
    const { messages } = await sending.publish(() =>
      call({ path: `${numberPath}/messages`, json, reply: sendReply, publishes: true }),
    );
    return { externalId: messages[0].id };
  }

  return {
    async accountName() {
      const query = { fields: "display_phone_number,verified_name" };
      const number = await call({ path: numberPath, query, reply: numberReply });
      return [number.verified_name, number.display_phone_number].filter(Boolean).join(", ");
    },

    async sendMedia(message: Media & { to: string; caption?: string }, sending: Sending) {
      const media = await upload(message, sending);
      return send(message.to, message.type, { ...media, caption: message.caption || undefined }, sending);
    },

    sendText: (message: { to: string; text: string }, sending: Sending) =>
      send(message.to, "text", { body: message.text }, sending),

    async sendTemplate(
      message: { to: string; template: string; language: string; parameters: string[]; header?: Media },
      sending: Sending,
    ) {
      const { header, parameters } = message;
      const components: object[] = [];
      if (header) {
        const media = await upload(header, sending);
        components.push({ type: "header", parameters: [{ type: header.type, [header.type]: media }] });
      }
      if (parameters.length > 0) {
        components.push({ type: "body", parameters: parameters.map((text) => ({ type: "text", text })) });
      }
      const template = { name: message.template, language: { code: message.language }, components };
      return send(message.to, "template", template, sending);
    },

    async listTemplates(businessAccountId: string) {
      const query = { fields: "name,language,status,components", limit: "250" };
      const { data } = await call({ path: `/${businessAccountId}/message_templates`, query, reply: templatesReply });
      return data
        .filter(({ status }) => status === "APPROVED")
        .map(({ name, language, components }) => ({
          template: name,
          language,
          header: components.find(({ type }) => type === "HEADER")?.format?.toLowerCase(),
          body: components.find(({ type }) => type === "BODY")?.text ?? "",
        }));
    },
  };
}
