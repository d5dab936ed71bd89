import type { StorageProvider } from "./artifact-storage.ts";
import type { Bucket, Environment } from "./bucket.ts";

export type CloudProvider = Exclude<StorageProvider, "Local">;

/** Loads a provider's SDK only when it is needed. Makes no request; fails, by name, when credentials are not set. */
export async function connectBucket(provider: CloudProvider, name: string, env: Environment): Promise<Bucket> {
  switch (provider) {
    case "S3":
      return (await import("./s3-bucket.ts")).createS3Bucket(name, env);
    case "Gcs":
      return (await import("./gcs-bucket.ts")).createGcsBucket(name, env);
    case "VercelBlob":
      return (await import("./vercel-bucket.ts")).createVercelBucket(env);
    case "Azure": {
      const { connectToAzure, createAzureBucket } = await import("./azure-bucket.ts");
      return createAzureBucket(name, await connectToAzure(env));
    }
  }
}
