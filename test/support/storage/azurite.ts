import { execFileSync } from "node:child_process";
import { mkdtemp, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import tls from "node:tls";
import { BlobServiceClient } from "@azure/storage-blob";
import { freePorts, startEmulator } from "./emulator.ts";

// The account that Azurite documents and every copy of it has.
const account = "devstoreaccount1";
const accountKey = "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==";

/** Azurite with the container `vitrine-artifacts`. With `entra` it takes bearer tokens, which need TLS. */
export async function startAzurite({ entra = false } = {}) {
  const folder = await mkdtemp(path.join(tmpdir(), "vitrine-azurite-"));
  const [port] = await freePorts(1);
  const url = `${entra ? "https" : "http"}://127.0.0.1:${port}/${account}`;
  const connectionString = `DefaultEndpointsProtocol=${entra ? "https" : "http"};AccountName=${account};AccountKey=${accountKey};BlobEndpoint=${url}`;
  const service = BlobServiceClient.fromConnectionString(connectionString, { retryOptions: { maxTries: 1 } });
  const stop = await startEmulator({
    command: process.execPath,
    args: [
      createRequire(import.meta.url).resolve("azurite/dist/src/blob/main.js"),
      ...["--blobHost", "127.0.0.1", "--blobPort", String(port), "--location", folder],
      ...["--silent", "--skipApiVersionCheck", "--disableTelemetry"],
      ...(entra ? ["--oauth", "basic", ...(await trustedCertificate(folder))] : []),
    ],
    folder,
    ready: () => service.getContainerClient("vitrine-artifacts").createIfNotExists(),
  });
  const env = { Artifacts__StorageProvider: "Azure", AZURE_STORAGE_CONNECTION_STRING: connectionString };
  return { url, service, env, stop };
}

async function trustedCertificate(folder) {
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", `${request} -keyout key.pem -out cert.pem`.split(" "), { cwd: folder, stdio: "ignore" });
  tls.setDefaultCACertificates([await readFile(path.join(folder, "cert.pem"), "utf8")]);
  return ["--cert", "cert.pem", "--key", "key.pem"];
}
