import type { ChannelGuide } from "@/lib/contract/channel";
import { metaConsole } from "../meta";

export const guide: ChannelGuide = {
  label: "Facebook",
  icon: "like",
  summary: "Publish photos and videos on a Page.",
  console: metaConsole,
  signIns: [
    {
      label: "Access token",
      credentials: [
        {
          name: "accessToken",
          label: "Page access token",
          secret: true,
          hint: "In the Graph API Explorer, ask for pages_manage_posts, pages_read_engagement and pages_show_list, then choose the Page. Extend it in the Access Token Debugger.",
        },
        { name: "pageId", label: "Page ID", hint: "The Explorer gives it for me?fields=id, with the Page's token." },
      ],
    },
  ],
};
