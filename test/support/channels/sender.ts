import { setTimeout } from "node:timers/promises";
import { picture } from "./media.ts";

export const PHONE = "+14155550123";

/** Waits until an action is no longer open, and gives it. */
export async function settled(client, { id }, timeout = 30_000) {
  for (const deadline = Date.now() + timeout; ; await setTimeout(50)) {
    const action = await client.get(`/api/actions/${id}`);
    if (!/^(awaiting_approval|queued|running)$/.test(action.status)) return action;
    if (Date.now() > deadline) throw new Error(`The action is still ${action.status}`);
  }
}

/** Adds to a client the steps of a delivery. */
export function asSender(client, fakes) {
  const ask = async (tool, input, options) => (await client.tool(tool, input, options)).action;
  const approve = ({ id }, json) => client.post(`/api/actions/${id}/approve`, json);
  const uploadPicture = async (query) => client.upload("logo.png", await picture().png().toBuffer(), query);
  return {
    ...client,
    ask,
    approve,
    uploadPicture,
    read: ({ id }) => client.get(`/api/actions/${id}`),
    connect: (service, more) =>
      client.post("/api/connections", { service, name: "Acme", settings: fakes.settings[service], ...more }),
    askToSendPicture: async (input, options) =>
      ask("whatsapp_business__send_image", { to: PHONE, artifactId: (await uploadPicture()).id, ...input }, options),
    async approved(action, json) {
      await approve(action, json);
      return settled(client, action);
    },
    async deliver(tool, input, options) {
      return this.approved(await ask(tool, input, options));
    },
  };
}
