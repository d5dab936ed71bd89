import type { ChannelGuide } from "@/lib/contract/channel";
import { metaConsole } from "../meta";

export const guide: ChannelGuide = {
  label: "WhatsApp",
  icon: "message",
  summary: "Send images, documents, video, audio and templates from a business number.",
  console: metaConsole,
  recipientsHint: "Such as +14155550123, or +49* for a country.",
  signIns: [
    {
      label: "Access token",
      credentials: [
        {
          name: "accessToken",
          label: "Access token",
          secret: true,
          hint: "In Business Settings → System users, generate one with whatsapp_business_messaging. The token on the API Setup page lasts only a day.",
        },
        {
          name: "phoneNumberId",
          label: "Phone number ID",
          hint: "In your app, under WhatsApp → API Setup. It is not the phone number.",
        },
        {
          name: "businessAccountId",
          label: "WhatsApp Business Account ID",
          optional: true,
          hint: "On the same page. With whatsapp_business_management, it lets the model list your templates.",
        },
        {
          name: "appSecret",
          label: "App secret",
          secret: true,
          optional: true,
          hint: "Under App settings → Basic. Needed for delivered and read receipts.",
        },
      ],
    },
  ],
};
