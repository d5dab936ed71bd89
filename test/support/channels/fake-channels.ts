import { facebookSettings, instagramSettings, startFakeMeta, whatsAppSettings } from "./fake-meta.ts";
import { pipedreamSettings, startFakePipedream } from "./fake-pipedream.ts";
import { startFakeX, xSettings } from "./fake-x.ts";

/** All the fakes, with the credentials that they take and the settings that point a server at them. */
export async function startFakeChannels() {
  const [meta, x, pipedream] = await Promise.all([startFakeMeta(), startFakeX(), startFakePipedream()]);
  return {
    meta,
    x,
    pipedream,
    settings: {
      whatsapp_business: whatsAppSettings,
      facebook: facebookSettings,
      instagram: instagramSettings,
      x_twitter: xSettings,
      pipedream: pipedreamSettings,
    },
    env: {
      Channels__MetaBaseUrl: new URL(meta.url).origin,
      Channels__XBaseUrl: x.url,
      PIPEDREAM_BASE_URL: pipedream.url,
      Artifacts__AllowedPrivateHosts: new URL(pipedream.url).host,
    },
    close() {
      for (const fake of [meta, x, pipedream]) fake.close();
    },
  };
}
