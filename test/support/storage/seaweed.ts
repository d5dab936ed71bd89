import { existsSync } from "node:fs";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { S3 } from "@aws-sdk/client-s3";
import { freePorts, startEmulator } from "./emulator.ts";

const onPath = process.env.PATH.split(path.delimiter).some((folder) => existsSync(path.join(folder, "weed")));

/** Use with `skipIf`. In CI nothing is skipped, so a missing SeaweedFS fails. */
export const withoutSeaweed = !onPath && !process.env.CI;

const credentials = { accessKeyId: "made-up-id", secretAccessKey: "made-up-secret" };

/** SeaweedFS as an S3 server that checks signatures, with the bucket `vitrine-artifacts`. */
export async function startSeaweed() {
  const folder = await mkdtemp(path.join(tmpdir(), "vitrine-seaweed-"));
  const identity = {
    name: "vitrine",
    credentials: [{ accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey }],
    actions: ["Admin", "Read", "Write", "List"],
  };
  await writeFile(path.join(folder, "s3.json"), JSON.stringify({ identities: [identity] }));
  const ports = await freePorts(8);
  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const s3 = new S3({ endpoint, credentials, region: "us-east-1", forcePathStyle: true, maxAttempts: 1 });
  const stop = await startEmulator({
    command: "weed",
    args: [
      "-logdir=.",
      ...["server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none"],
      ...["-master.volumeSizeLimitMB=1024", "-volume.max=64", "-s3", "-s3.config=s3.json", "-s3.port.iceberg=0"],
      ...["s3", "master", "volume", "filer"].flatMap((part, index) => [
        `-${part}.port=${ports[index]}`,
        `-${part}.port.grpc=${ports[index + 4]}`,
      ]),
      ...["s3", "filer"].map((part) => `-${part}.localSocket=${path.join(folder, `${part}.sock`)}`),
    ],
    folder,
    async ready() {
      const Bucket = "vitrine-artifacts";
      await s3.headBucket({ Bucket }).catch(() => s3.createBucket({ Bucket }));
      await s3.putObject({ Bucket, Key: "ready", Body: "ready" });
      await s3.deleteObject({ Bucket, Key: "ready" });
    },
  });
  const env = {
    Artifacts__StorageProvider: "S3",
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
  };
  return { s3, env, stop };
}
