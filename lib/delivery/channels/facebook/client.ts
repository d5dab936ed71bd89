import { z } from "zod";
import { idReply, type Meanings, type MetaAccount, metaGraph, permanent } from "@/lib/delivery/calls/meta-graph";
import { type OutgoingFile, pollWaits, type Receipt, type Sending } from "@/lib/delivery/calls/sending";
import { ServiceError } from "@/lib/delivery/calls/service-error";

const notFetched = permanent("Meta could not fetch the file. Check that Artifacts__PublicBaseUrl is open to it.");

const meanings: Meanings = {
  324: notFetched,
  368: permanent("Facebook has blocked this Page from posting for now."),
  389: notFetched,
  506: permanent("Facebook refuses the same post twice in a row. Change the text."),
};

const ENCODING_SECONDS = 300;

const photoReply = idReply.extend({ post_id: z.string().optional() });
const statusReply = z.object({ status: z.object({ video_status: z.string() }) });

export function facebookClient(account: MetaAccount & { pageId: string }) {
  const call = metaGraph("Facebook", account, meanings);
  const pagePath = `/${account.pageId}`;

  const videoReceipt = (videoId: string): Receipt => ({
    externalId: videoId,
    link: `https://www.facebook.com${pagePath}/videos/${videoId}`,
  });
  const unfinishedVideo = (videoId: string): Receipt => ({
    ...videoReceipt(videoId),
    note: "Facebook took the video, and had not finished encoding it when last asked.",
  });

  /** The post exists already, so no failure to read its state may lead to another attempt. */
  async function awaitEncoding(videoId: string, sending: Sending): Promise<Receipt> {
    sending.report("Facebook is encoding the video");
    for (const wait of pollWaits(ENCODING_SECONDS)) {
      const video = await call({ path: `/${videoId}`, query: { fields: "status" }, reply: statusReply }).catch(
        (error: ServiceError) => error,
      );
      if (video instanceof ServiceError) {
        if (video.kind === "permanent") break;
      } else if (video.status.video_status === "ready") {
        return videoReceipt(videoId);
      } else if (video.status.video_status === "error") {
        throw new ServiceError("permanent", "Facebook could not encode the video. Export it as H.264 MP4.");
      }
      await sending.sleep(wait);
    }
    return unfinishedVideo(videoId);
  }

  return {
    unfinishedVideo,

    async accountName() {
      const page = await call({ path: pagePath, query: { fields: "name" }, reply: z.object({ name: z.string() }) });
      return page.name;
    },

    async publishPhoto(post: { file: OutgoingFile; message: string; altText?: string }, sending: Sending) {
      const json = { url: await post.file.publicUrl(), caption: post.message, alt_text_custom: post.altText };
      const photo = await sending.publish(() =>
        call({ path: `${pagePath}/photos`, json, reply: photoReply, publishes: true }),
      );
      const externalId = photo.post_id ?? photo.id;
      return { externalId, link: `https://www.facebook.com/${externalId}` };
    },

    async publishVideo(post: { file: OutgoingFile; message: string; title?: string }, sending: Sending) {
      const json = { file_url: await post.file.publicUrl(), description: post.message, title: post.title };
      const video = await sending.publish(
        () => call({ path: `${pagePath}/videos`, json, reply: idReply, publishes: true }),
        ({ id }) => id,
      );
      return awaitEncoding(video.id, sending);
    },
  };
}
