import type { ActionKind } from "@/lib/actions/action-kind";
import { deliveryKind } from "@/lib/delivery/pipeline/send-delivery";
import { fetchKind } from "./fetch-url";
import { videoJob } from "./media/video-job";
import { outsideCallKind } from "./outside/outside-tools";

/** Everything that can await approval or run as a job. */
export const actionKinds: ActionKind[] = [deliveryKind, fetchKind, outsideCallKind, videoJob];
