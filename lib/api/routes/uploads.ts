import { FastResponse } from "srvx/node";
import type { UploadRow } from "@/db/schema/uploads";
import { appendToUpload, offsetMismatch, pastTheEnd } from "@/lib/artifacts/uploads/append-to-upload";
import { finishUpload } from "@/lib/artifacts/uploads/finish-upload";
import { cancelUpload, createUpload, requireUpload } from "@/lib/artifacts/uploads/upload";
import { AppError } from "@/lib/errors";
import { declaredLength, readBody, streamBody } from "../read-request";
import { type RouteContext, route } from "../route";
import {
  byteCountIn,
  labelsIn,
  offsetOf,
  progressHeaders,
  requireTusVersion,
  statusHeaders,
  TUS_BODY_TYPE,
  tusCapabilities,
  tusHeaders,
} from "../tus-protocol";

type Context = RouteContext<"/api/uploads", "write">;
type UploadContext = RouteContext<"/api/uploads/{id}", "write">;

const answer = (status: number, headers: Record<string, string>) => new FastResponse(null, { status, headers });
const hasBytes = ({ headers }: Request) => headers.get("content-type") === TUS_BODY_TYPE;

/** Stores the request's bytes, and makes the artifact once all are there. */
async function receive({ services, principal, request }: Context, upload: UploadRow) {
  if (offsetOf(upload) + (declaredLength(request) ?? 0) > upload.sizeBytes) throw pastTheEnd(upload);
  if (upload.receivedBytes === upload.sizeBytes) {
    // The last byte again, which `offsetOf` holds back.
    await readBody(request, 1);
  } else {
    const appended = await appendToUpload(services, upload, streamBody(request));
    if (appended.receivedBytes < appended.sizeBytes) return appended;
  }
  return finishUpload(services, principal, upload.id);
}

async function create(context: Context) {
  const { services, principal, request } = context;
  requireTusVersion(request);
  const created = await createUpload(services, principal, byteCountIn(request, "Upload-Length"), labelsIn(request));
  try {
    const upload = hasBytes(request) || created.sizeBytes === 0 ? await receive(context, created) : created;
    // A page must stay on the origin that has its cookie, which need not be the public one.
    const origin = request.headers.has("authorization") ? services.baseUrl : "";
    return answer(201, { ...progressHeaders(upload), Location: `${origin}/api/uploads/${upload.id}` });
  } catch (error) {
    // The client never learnt its address, so it could not free the quota.
    await cancelUpload(services, created.id);
    throw error;
  }
}

function findUpload({ services, principal, request, params }: UploadContext) {
  requireTusVersion(request);
  return requireUpload(services, principal, params.id);
}

async function append(context: UploadContext) {
  const upload = await findUpload(context);
  if (!hasBytes(context.request)) throw new AppError("unsupported_media_type", `Send the bytes as ${TUS_BODY_TYPE}.`);
  if (byteCountIn(context.request, "Upload-Offset") !== offsetOf(upload)) throw offsetMismatch();
  return answer(204, progressHeaders(await receive(context, upload)));
}

async function cancel(context: UploadContext) {
  await cancelUpload(context.services, (await findUpload(context)).id);
  return answer(204, tusHeaders);
}

const oneUpload = { path: "/api/uploads/{id}", access: "write", status: 204 } as const;

export const uploadRoutes = [
  route({
    method: "OPTIONS",
    path: "/api/uploads",
    summary: "Get the tus version, extensions and size limit",
    access: "public",
    status: 204,
    handle: ({ services }) => answer(204, tusCapabilities(services.config.Artifacts__MaxSizeBytes)),
  }),
  route({
    method: "POST",
    path: "/api/uploads",
    summary:
      "Start a resumable upload (tus 1.0), with the metadata `filename`, `filetype`, `conversationId`, `projectId`",
    access: "write",
    consumes: [TUS_BODY_TYPE],
    status: 201,
    handle: create,
  }),
  route({
    ...oneUpload,
    method: "HEAD",
    summary: "Get the `Upload-Offset` to go on from",
    status: 200,
    handle: async (context) => answer(200, statusHeaders(await findUpload(context))),
  }),
  route({
    ...oneUpload,
    method: "PATCH",
    summary: "Send bytes from `Upload-Offset`; the last reply has the header `Artifact-Id`",
    consumes: [TUS_BODY_TYPE],
    handle: append,
  }),
  route({ ...oneUpload, method: "DELETE", summary: "Cancel an upload, and free its quota", handle: cancel }),
  route({
    ...oneUpload,
    method: "POST",
    summary: "PATCH, or DELETE with `X-HTTP-Method-Override: DELETE`, for clients that cannot send those methods",
    consumes: [TUS_BODY_TYPE],
    handle: (context) =>
      (context.request.headers.get("x-http-method-override") === "DELETE" ? cancel : append)(context),
  }),
];
