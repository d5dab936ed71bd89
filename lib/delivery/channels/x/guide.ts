import type { ChannelGuide } from "@/lib/contract/channel";

const xKeys = "In the X Developer Console, under your app's Keys and tokens";

export const guide: ChannelGuide = {
  label: "X",
  icon: "mention",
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
};
