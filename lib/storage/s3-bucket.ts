import { Readable } from "node:stream";
import { type CompletedPart, GetObjectCommand, NoSuchKey, NotFound, S3 } from "@aws-sdk/client-s3";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import { type Bucket, type Environment, opaqueType, rangeHeader, requireMachineIdentity } from "./bucket.ts";

const credentialSources = [
  "AWS_PROFILE",
  "AWS_WEB_IDENTITY_TOKEN_FILE",
  "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI",
  "AWS_CONTAINER_CREDENTIALS_FULL_URI",
];

function credentialsFrom(env: Environment) {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  if (accessKeyId && secretAccessKey) return { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN };
  if (!credentialSources.some((name) => env[name])) {
    requireMachineIdentity(env, "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
  }
  return undefined;
}

function connect(env: Environment, endpoint: string | undefined) {
  // Each download holds a connection for as long as its reader likes; the SDK's 50 would soon all be taken.
  const agent = { maxSockets: Number.POSITIVE_INFINITY };
  return new S3({
    endpoint,
    region: env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1",
    credentials: credentialsFrom(env),
    forcePathStyle: endpoint !== undefined && env.Artifacts__S3PathStyle?.toLowerCase() !== "false",
    // Many compatible servers reject the checksums that the SDK adds by default. The signature covers the bytes.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { connectionTimeout: 10_000, httpAgent: agent, httpsAgent: agent },
  });
}

export function createS3Bucket(name: string, env: Environment): Bucket {
  const endpoint = env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || undefined;
  const s3 = connect(env, endpoint);
  const signer = env.Artifacts__S3PublicEndpoint ? connect(env, env.Artifacts__S3PublicEndpoint) : s3;
  const at = (key: string) => ({ Bucket: name, Key: key });

  return {
    label: `the S3 bucket "${name}"`,

    putWhole: (key, bytes) => s3.putObject({ ...at(key), Body: bytes, ContentType: opaqueType }),

    async startParts(key) {
      const { UploadId } = await s3.createMultipartUpload({ ...at(key), ContentType: opaqueType });
      const upload = { ...at(key), UploadId };
      const parts: CompletedPart[] = [];
      return {
        async putPart(PartNumber, Body) {
          const { ETag } = await s3.uploadPart({ ...upload, PartNumber, Body });
          parts[PartNumber - 1] = { PartNumber, ETag };
        },
        async complete() {
          await s3.completeMultipartUpload({ ...upload, MultipartUpload: { Parts: parts } });
        },
        abort: () => s3.abortMultipartUpload(upload),
      };
    },

    async get(key, range) {
      const object = await unlessMissing(s3.getObject({ ...at(key), Range: range && rangeHeader(range) }));
      if (!(object?.Body instanceof Readable)) return null;
      return { body: object.Body, sizeBytes: object.ContentLength, contentType: object.ContentType };
    },

    async stat(key) {
      const object = await unlessMissing(s3.headObject(at(key)));
      return object && { key, sizeBytes: object.ContentLength ?? 0, modifiedAt: object.LastModified ?? new Date() };
    },

    async delete(key) {
      // S3 keeps, and bills for, the parts of an upload whose process died.
      const { Uploads = [] } = await s3.listMultipartUploads({ Bucket: name, Prefix: key });
      for (const { UploadId } of Uploads.filter((upload) => upload.Key === key)) {
        await s3.abortMultipartUpload({ ...at(key), UploadId });
      }
      await s3.deleteObject(at(key));
    },

    async listPage(prefix, cursor) {
      const page = await s3.listObjectsV2({ Bucket: name, Prefix: prefix, ContinuationToken: cursor });
      const objects = (page.Contents ?? []).map(({ Key = "", Size = 0, LastModified = new Date() }) => ({
        key: Key,
        sizeBytes: Size,
        modifiedAt: LastModified,
      }));
      return { objects, cursor: page.NextContinuationToken };
    },

    signUrl(key, { expiresAt, contentType, contentDisposition }) {
      const command = new GetObjectCommand({
        ...at(key),
        ResponseContentType: contentType,
        ResponseContentDisposition: contentDisposition,
      });
      return getSignedUrl(signer, command, { expiresIn: Math.ceil((expiresAt.getTime() - Date.now()) / 1000) });
    },
  };
}

function unlessMissing<T>(call: Promise<T>) {
  return call.catch((error) => {
    if (error instanceof NoSuchKey || error instanceof NotFound) return null;
    throw error;
  });
}
