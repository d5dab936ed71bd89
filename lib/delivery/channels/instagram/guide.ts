import type { ChannelGuide } from "@/lib/contract/channel";
import { metaConsole } from "../meta";

export const guide: ChannelGuide = {
  label: "Instagram",
  icon: "camera",
  summary: "Publish images and reels on a professional account.",
  console: metaConsole,
  signIns: [
    {
      label: "Access token",
      credentials: [
        {
          name: "accessToken",
          label: "Access token",
          secret: true,
          hint: "In your app, under Instagram → API setup, with instagram_business_content_publish. A Facebook Login token with instagram_content_publish works too.",
        },
        {
          name: "accountId",
          label: "Instagram account ID",
          hint: "The number beside the account on the same page. It is not the user name.",
        },
      ],
    },
  ],
};
