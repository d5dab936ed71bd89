import { AtSign, Camera, type LucideIcon, MessageCircle, ThumbsUp, Workflow } from "lucide-react";
import type { ChannelService } from "@/lib/contract/channel";

export type Credential = {
  name: string;
  label: string;
  /** Where to get it. */
  hint: string;
  secret?: boolean;
  optional?: boolean;
  choices?: string[];
};

type SignIn = { label: string; credentials: Credential[] };

type Guide = {
  icon: LucideIcon;
  summary: string;
  console: { label: string; url: string };
  signIns: [SignIn, ...SignIn[]];
  recipientsHint?: string;
};

const metaConsole = { label: "Meta for Developers", url: "https://developers.facebook.com/apps" };
const xKeys = "In the X Developer Console, under your app's Keys and tokens";

export const serviceGuides: Record<ChannelService, Guide> = {
  whatsapp_business: {
    icon: MessageCircle,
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
  },
  facebook: {
    icon: ThumbsUp,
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
  },
  instagram: {
    icon: Camera,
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
  },
  x_twitter: {
    icon: AtSign,
    summary: "Post text with images, a GIF or a video. X bills each post.",
    console: { label: "X Developer Console", url: "https://console.x.com" },
    signIns: [
      {
        label: "OAuth 1.0a tokens",
        credentials: [
          { name: "apiKey", label: "API key", secret: true, hint: `${xKeys}, as Consumer Keys.` },
          { name: "apiSecret", label: "API secret", secret: true, hint: "Shown once, with the API key." },
          {
            name: "accessToken",
            label: "Access token",
            secret: true,
            hint: "On the same page. Set the app's permissions to Read and write before you generate it.",
          },
          {
            name: "accessSecret",
            label: "Access token secret",
            secret: true,
            hint: "Shown once, with the access token.",
          },
        ],
      },
      {
        label: "OAuth 2 refresh token",
        credentials: [
          { name: "clientId", label: "Client ID", hint: `${xKeys}, as OAuth 2.0.` },
          {
            name: "clientSecret",
            label: "Client secret",
            secret: true,
            optional: true,
            hint: "Only confidential clients have one.",
          },
          {
            name: "refreshToken",
            label: "Refresh token",
            secret: true,
            hint: "Authorize with tweet.read, tweet.write, users.read, media.write and offline.access. It changes at each use, so give it to nothing else.",
          },
        ],
      },
    ],
  },
  pipedream: {
    icon: Workflow,
    summary: "Pass files to Gmail, Slack, Drive and other apps, each person with their own accounts.",
    console: { label: "Pipedream", url: "https://pipedream.com/settings/api" },
    recipientsHint:
      "Such as #sales, or *@example.com. Checked against the props to, cc, bcc, email, recipients, channel and conversation; an action with none of them is denied.",
    signIns: [
      {
        label: "OAuth client",
        credentials: [
          { name: "clientId", label: "Client ID", hint: "In your workspace's Settings → API, create an OAuth client." },
          {
            name: "clientSecret",
            label: "Client secret",
            secret: true,
            hint: "Shown once, when the client is created.",
          },
          { name: "projectId", label: "Project ID", hint: "In the project's Settings. It starts with proj_." },
          {
            name: "environment",
            label: "Environment",
            choices: ["production", "development"],
            hint: "Each keeps its own linked accounts.",
          },
        ],
      },
    ],
  },
};
