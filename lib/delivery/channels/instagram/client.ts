import { z } from "zod";
import {
  idReply,
  type Meanings,
  type MetaAccount,
  metaGraph,
  permanent,
  transient,
} from "@/lib/delivery/calls/meta-graph";
import { type OutgoingFile, pollWaits, type Receipt, type Sending } from "@/lib/delivery/calls/sending";
import { isServiceError, quoting, ServiceError } from "@/lib/delivery/calls/service-error";

const DAILY_QUOTA = "This account has used Instagram's quota of posts for 24 hours. Try again later.";
const passingFault = transient("Instagram has a passing fault.");

// Each attempt makes a new container, which is the cure for all that are marked as passing.
const meanings: Meanings = {
  "-1/2207001": passingFault,
  "-1/2207032": passingFault,
  "-1/2207053": passingFault,
  "-2/2207003": transient("Instagram took too long to fetch the file."),
  "-2/2207020": passingFault,
  "4/2207051": permanent("Instagram has blocked this post as possible spam."),
  "9/2207042": permanent(DAILY_QUOTA, "rate_limited"),
  "24/2207008": passingFault,
  "25/2207050": permanent("The Instagram account is restricted. Sign in to Instagram to see why."),
  "352/2207026": permanent("Instagram does not take this video format. Export it as H.264 MP4."),
  "9004/2207052": permanent("Meta could not fetch the file. Check that Artifacts__PublicBaseUrl is open to it."),
  "9007/2207027": transient("Instagram is still preparing the file.", "not_ready"),
  "36000/2207004": permanent("The image is too large for Instagram."),
  "36001/2207005": permanent("Instagram does not take this image format."),
  "36003/2207009": permanent("Instagram does not take this aspect ratio."),
  "36004/2207010": permanent("The caption is too long for Instagram."),
};

const PROCESSING_SECONDS = 300;

const containerReply = z.object({ status_code: z.string(), status: z.string().optional() });
const quotaReply = z.object({
  data: z.array(z.object({ quota_usage: z.number(), config: z.object({ quota_total: z.number() }) })),
});

export function instagramClient(account: MetaAccount & { accountId: string }) {
  const call = metaGraph("Instagram", account, meanings);
  const accountPath = `/${account.accountId}`;

  const readContainer = (id: string, fields = "status_code") =>
    call({ path: `/${id}`, query: { fields }, reply: containerReply });

  /** Saves a container when the quota is known to be used up; publishing has the last word. */
  async function checkQuota() {
    const path = `${accountPath}/content_publishing_limit`;
    const reply = await call({ path, query: { fields: "quota_usage,config" }, reply: quotaReply }).catch(() => null);
    if (reply?.data.some((quota) => quota.quota_usage >= quota.config.quota_total)) {
      throw new ServiceError("permanent", DAILY_QUOTA, { code: "rate_limited" });
    }
  }

  /** After a lost reply, the container tells whether the post went out. */
  async function findPublished(containerId: string): Promise<Receipt | undefined> {
    const container = await readContainer(containerId).catch(() => null);
    if (container?.status_code !== "PUBLISHED") return undefined;
    return { externalId: containerId, note: "Instagram's reply was lost, but it reports the post as published." };
  }

  async function publishContainer(containerId: string, sending: Sending): Promise<Receipt | undefined> {
    const json = { creation_id: containerId };
    try {
      const { id } = await sending.publish(
        () => call({ path: `${accountPath}/media_publish`, json, reply: idReply, publishes: true }),
        containerId,
      );
      const reply = z.object({ permalink: z.url({ protocol: /^https$/ }) });
      const post = await call({ path: `/${id}`, query: { fields: "permalink" }, reply }).catch(() => null);
      return { externalId: id, link: post?.permalink };
    } catch (error) {
      if (isServiceError(error) && error.code === "not_ready") return undefined;
      const published = isServiceError(error, "unknown") && (await findPublished(containerId));
      if (published) return published;
      throw error;
    }
  }

  async function publish(media: () => Promise<object>, sending: Sending): Promise<Receipt> {
    await checkQuota();
    sending.report("Instagram is fetching the file");
    const { id } = await call({ path: `${accountPath}/media`, json: await media(), reply: idReply });
    for (const wait of pollWaits(PROCESSING_SECONDS)) {
      const { status_code: state } = await readContainer(id);
      if (state === "EXPIRED") throw new ServiceError("retry", "Instagram dropped the file before it was published.");
      if (state === "ERROR") {
        const details = await readContainer(id, "status_code,status").catch(() => null);
        throw new ServiceError("permanent", quoting("Instagram could not use the file.", "Meta", details?.status));
      }
      const receipt = state === "FINISHED" && (await publishContainer(id, sending));
      if (receipt) return receipt;
      sending.report("Instagram is processing the file");
      await sending.sleep(wait);
    }
    throw new ServiceError("permanent", "Instagram had not processed the file after 5 minutes. Nothing was posted.");
  }

  return {
    findPublished,

    async accountName() {
      const reply = z.object({ username: z.string() });
      return `@${(await call({ path: accountPath, query: { fields: "username" }, reply })).username}`;
    },

    publishImage(
      { file, caption, altText }: { file: OutgoingFile; caption?: string; altText?: string },
      sending: Sending,
    ) {
      return publish(async () => ({ image_url: await file.publicUrl(), caption, alt_text: altText }), sending);
    },

    publishReel({ file, caption }: { file: OutgoingFile; caption?: string }, sending: Sending) {
      return publish(async () => ({ media_type: "REELS", video_url: await file.publicUrl(), caption }), sending);
    },
  };
}
