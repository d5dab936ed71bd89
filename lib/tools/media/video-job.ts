import type { JSONValue } from "ai";
import type { ActionJob, ActionKind } from "@/lib/actions/action-kind";
import { AppError, isAppError } from "@/lib/errors";
import type { ConfiguredModel } from "@/lib/models/account";
import { requireModel } from "@/lib/models/list-models";
import { findVideoUrl, openVideo, startVideo, type VideoRequest } from "@/lib/models/request-video";
import { reserveUsage } from "@/lib/models/usage";
import type { ToolContext } from "../define-tool";
import { jobContext } from "../job-context";
import { descriptionOf } from "./prompt";
import { sourceImage } from "./source-image";

const MAX_RENDER_MINUTES = 60;
const MAX_POLL_SECONDS = 5;
const DOWNLOAD_ATTEMPTS = 4;
const firstFrameRules = { formats: ["png", "jpeg"], maxBytes: 10_000_000 };

type Args = Omit<VideoRequest, "image"> & { modelId: string; fileName: string; artifactId?: string };
type Started = { operation: JSONValue; startedAt: number };
type Job = ActionJob<Started>;

async function start(args: Args, job: Job, model: ConfiguredModel, context: ToolContext): Promise<Started> {
  const { services, principal } = job;
  job.progress(`Asking ${model.label}, which can take minutes`);
  const frame = args.artifactId && (await sourceImage(context, await context.input(args.artifactId), firstFrameRules));
  const image = frame ? await frame.bytes() : undefined;
  const refund = await reserveUsage(services, { userId: principal.userId, model }, "images");
  const operation = await job
    .once(() => startVideo(model, { ...args, image }, job.signal))
    .catch(async (error) => {
      await refund();
      throw error;
    });
  const started = { operation, startedAt: services.now().getTime() };
  await job.remember(started);
  return started;
}

/** Providers tell no fraction, so progress is the time so far. */
async function waitForVideo(job: Job, model: ConfiguredModel, { operation, startedAt }: Started) {
  for (let looks = 1; ; looks++) {
    const seconds = Math.round((job.services.now().getTime() - startedAt) / 1000);
    const elapsed = seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
    job.progress(`${model.label} is rendering: ${elapsed} so far`);
    // Looked for before the time is judged: it may have been finished while this server was off.
    const url = await findVideoUrl(model, operation, job.signal);
    if (url) return url;
    if (seconds > MAX_RENDER_MINUTES * 60) {
      throw new AppError(
        "provider_failed",
        `${model.label} did not finish in ${MAX_RENDER_MINUTES} minutes. Try again.`,
      );
    }
    await job.sleep(Math.min(looks, MAX_POLL_SECONDS));
  }
}

/** The provider's handle is stored as soon as it is known, so a restart waits for the same video. */
export const videoJob: ActionKind<Args, Started> = {
  name: "video",
  async run(args, job) {
    const context = jobContext(job);
    const model = await requireModel(job.services, "video_generation", args.modelId);
    const url = await waitForVideo(job, model, job.state ?? (await start(args, job, model, context)));
    const labels = {
      fileName: args.fileName,
      description: descriptionOf(args.prompt),
      derivedFrom: args.artifactId ? [args.artifactId] : [],
    };
    job.progress("Fetching the video");
    // It has been paid for, so one dropped connection must not lose it.
    for (let attempt = 1; ; attempt++) {
      const finished = new AbortController();
      try {
        const { body } = await openVideo(job.services, model, url, AbortSignal.any([job.signal, finished.signal]));
        return { artifacts: [await context.save({ ...labels, bytes: body })] };
      } catch (error) {
        if (attempt === DOWNLOAD_ATTEMPTS || !isAppError(error, "provider_failed")) throw error;
      } finally {
        finished.abort();
      }
      await job.sleep(attempt ** 2);
    }
  },
};
