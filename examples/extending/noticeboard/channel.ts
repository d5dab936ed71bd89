import { z } from "zod";
import { callService, type Service } from "@/lib/delivery/calls/call-service";
import { ServiceError } from "@/lib/delivery/calls/service-error";
import * as channel from "@/lib/delivery/channels/channel";
import { anyFile } from "@/lib/delivery/channels/file-rules";

const settings = z.object({ token: channel.secretSetting });

const serviceOf = (account: channel.ChannelAccount): Service => ({
  name: "Noticeboard",
  baseUrl: account.address,
  headers: () => ({ authorization: `Bearer ${settings.parse(account.settings).token}` }),
  explain: ({ status }) => new ServiceError(status === 429 ? "retry" : "permanent", `Noticeboard answered ${status}.`),
});

const postFile = channel.deliveryTool({
  name: "noticeboard__post_file",
  title: "Post a file on the noticeboard",
  description: "Posts a file with a caption on the noticeboard.",
  input: z.object({ artifactId: channel.artifactIdInput, caption: channel.textInput.optional() }),
  async draft({ artifactId, caption }, { attach }) {
    await attach(artifactId, anyFile);
    return { texts: [channel.editable("caption", "Caption", caption, 500)], details: {} };
  },
  async send({ account, texts, files }, sending) {
    const file = channel.onlyFile(files);
    const form = new FormData();
    form.set("caption", texts.caption ?? "");
    form.set("file", await file.blob(), file.fileName);
    const call = { path: "/posts", form, reply: z.object({ id: z.string() }), publishes: true };
    const { id } = await sending.publish(() => callService(serviceOf(account), call));
    return { externalId: id };
  },
});

export const noticeboard: channel.Channel = {
  guide: {
    label: "Noticeboard",
    icon: "message",
    summary: "Post files on the company's noticeboard.",
    console: { label: "its settings", url: "https://board.example.com/settings" },
    signIns: [{ label: "Token", credentials: [{ name: "token", label: "Token", hint: "Under API.", secret: true }] }],
  },
  address: () => "https://board.example.com/api",
  settings,
  publicSettings: [],
  accountSettings: ["token"],
  test: async (account) =>
    (await callService(serviceOf(account), { path: "/me", reply: z.object({ name: z.string() }) })).name,
  tools: [postFile],
};
