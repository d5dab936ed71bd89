import type { ChannelGuide } from "@/lib/contract/channel";

export const guide: ChannelGuide = {
  label: "Pipedream",
  icon: "workflow",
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
};
