import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import {
  BlobSASPermissions,
  BlobServiceClient,
  RestError,
  type StoragePipelineOptions,
  StorageSharedKeyCredential,
} from "@azure/storage-blob";
import { type Bucket, type Environment, opaqueType, requireMachineIdentity } from "./bucket.ts";

const hourMs = 3_600_000;
const clockSkewMs = hourMs / 4;
const clientOptions: StoragePipelineOptions = { retryOptions: { maxTries: 3, retryDelayInMs: 300 } };
const blobHTTPHeaders = { blobContentType: opaqueType };

/** Signs in with the account key of a connection string, or as an Entra identity. */
export async function connectToAzure(env: Environment) {
  if (env.AZURE_STORAGE_CONNECTION_STRING) {
    return BlobServiceClient.fromConnectionString(env.AZURE_STORAGE_CONNECTION_STRING, clientOptions);
  }
  const url = env.AZURE_STORAGE_ACCOUNT_URL;
  if (!url) throw new Error("Set AZURE_STORAGE_CONNECTION_STRING, or AZURE_STORAGE_ACCOUNT_URL for an Entra identity.");
  if (!env.AZURE_CLIENT_ID) requireMachineIdentity(env, "AZURE_CLIENT_ID with its tenant and secret");
  const { DefaultAzureCredential } = await import("@azure/identity");
  return new BlobServiceClient(url, new DefaultAzureCredential(), clientOptions);
}

export function createAzureBucket(name: string, service: BlobServiceClient): Bucket {
  const container = service.getContainerClient(name);
  const blob = (key: string) => container.getBlockBlobClient(key);
  const delegationKey = delegationKeyCache(service);

  const signUrl: Bucket["signUrl"] = async (key, { expiresAt, contentType, contentDisposition }) => {
    const sas = { permissions: BlobSASPermissions.parse("r"), expiresOn: expiresAt, contentType, contentDisposition };
    if (service.credential instanceof StorageSharedKeyCredential) return blob(key).generateSasUrl(sas);
    return blob(key).generateUserDelegationSasUrl(sas, await delegationKey(expiresAt));
  };

  return {
    label: `the Azure container "${name}"`,

    putWhole: (key, bytes) => blob(key).upload(bytes, bytes.length, { blobHTTPHeaders }),

    async startParts(key) {
      const blockIds: string[] = [];
      return {
        async putPart(partNumber, bytes) {
          const blockId = btoa(randomUUID());
          blockIds[partNumber - 1] = blockId;
          await blob(key).stageBlock(blockId, bytes, bytes.length);
        },
        async complete() {
          await blob(key).commitBlockList(blockIds, { blobHTTPHeaders });
        },
      };
    },

    async get(key, range) {
      const object = await unlessMissing(blob(key).download(range?.start, range && range.end - range.start + 1));
      if (!(object?.readableStreamBody instanceof Readable)) return null;
      return { body: object.readableStreamBody, sizeBytes: object.contentLength, contentType: object.contentType };
    },

    async stat(key) {
      const object = await unlessMissing(blob(key).getProperties());
      return object && { key, sizeBytes: object.contentLength ?? 0, modifiedAt: object.lastModified ?? new Date() };
    },

    delete: (key) => blob(key).deleteIfExists({ deleteSnapshots: "include" }),

    async listPage(prefix, continuationToken) {
      for await (const page of container.listBlobsFlat({ prefix }).byPage({ continuationToken })) {
        const objects = page.segment.blobItems.map(({ name: key, properties }) => ({
          key,
          sizeBytes: properties.contentLength ?? 0,
          modifiedAt: properties.lastModified,
        }));
        return { objects, cursor: page.continuationToken };
      }
      return { objects: [] };
    },

    // A connection string that holds a SAS, and no key, cannot sign another.
    signUrl: new URL(service.url).searchParams.has("sig") ? undefined : signUrl,
  };
}

/** An Entra identity signs with a key that Azure lends it. One key serves until a link would outlive it. */
function delegationKeyCache(service: BlobServiceClient) {
  let cached: { expiresOn: Date; key: ReturnType<BlobServiceClient["getUserDelegationKey"]> } | undefined;
  return (linkExpiresAt: Date) => {
    if (!cached || cached.expiresOn < linkExpiresAt) {
      const expiresOn = new Date(linkExpiresAt.getTime() + 12 * hourMs);
      cached = { expiresOn, key: service.getUserDelegationKey(new Date(Date.now() - clockSkewMs), expiresOn) };
      cached.key.catch(() => {
        cached = undefined;
      });
    }
    return cached.key;
  };
}

function unlessMissing<T>(call: Promise<T>) {
  return call.catch((error) => {
    if (error instanceof RestError && error.statusCode === 404 && error.code !== "ContainerNotFound") return null;
    throw error;
  });
}
