import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { availableParallelism, tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { vi } from "vitest";
import { findProgram } from "./find-program.ts";
import { startHttpServer } from "./http-server.ts";
import { freePorts } from "./storage/emulator.ts";

const templates = path.resolve(import.meta.dirname, "../../eval/local");
const threads = String(process.env.MODEL_THREADS ?? Math.min(4, availableParallelism()));

/** Use with `skipIf`. In CI nothing is skipped, so a missing server or model fails. */
export const withoutModelServers =
  !(findProgram("ollama") && findProgram("llama-server") && process.env.SMALL_MODEL_DIR) && !process.env.CI;

async function serve(cleanUp, url, command, args, env) {
  const child = spawn(command, args, { env: { PATH: process.env.PATH, ...env } });
  const ended = once(child, "exit");
  // Ollama has a process of its own to stop, while llama.cpp would first finish its work.
  cleanUp.defer(() => child.kill(command === "ollama" ? "SIGTERM" : "SIGKILL") && ended);
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += chunk));
  await vi.waitUntil(
    () =>
      fetch(`${url}/v1/models`).then(
        ({ ok }) => ok,
        () => false,
      ),
    { timeout: 60_000, interval: 200 },
  );

  // Vitrine is given this relay, which keeps the requests.
  const requests = [];
  const relay = await startHttpServer(async (req, res) => {
    const body = req.method === "POST" ? await text(req) : undefined;
    if (req.url === "/v1/chat/completions") requests.push(JSON.parse(body));
    const forwarded = request(url + req.url, { method: req.method, headers: { "content-type": "application/json" } });
    forwarded.on("response", (answer) => answer.pipe(res.writeHead(answer.statusCode, answer.headers)));
    forwarded.on("error", () => res.destroy()).end(body);
    res.on("close", () => forwarded.destroy());
  });
  cleanUp.defer(() => relay.close());
  const post = (route, json) =>
    fetch(url + route, { method: "POST", body: JSON.stringify(json), headers: { "content-type": "application/json" } });
  return { url: relay.url, requests, post, log: () => log };
}

/** Ollama and llama.cpp, each with the model in SMALL_MODEL_DIR at a window of 4,096. Ollama converts it for both. */
export async function startModelServers() {
  const cleanUp = new AsyncDisposableStack();
  const folder = await mkdtemp(path.join(tmpdir(), "vitrine-models-"));
  cleanUp.defer(() => rm(folder, { recursive: true, force: true }));
  const [ollamaPort, llamaPort] = await freePorts(2);
  const env = {
    HOME: folder,
    OLLAMA_HOST: `127.0.0.1:${ollamaPort}`,
    OLLAMA_NO_CLOUD: "1",
    OLLAMA_CONTEXT_LENGTH: "4096",
  };
  const cwd = path.join(folder, "model");
  const run = (...args) => promisify(execFile)("ollama", args, { cwd, env: { PATH: process.env.PATH, ...env } });
  try {
    const ollama = await serve(cleanUp, `http://${env.OLLAMA_HOST}`, "ollama", ["serve"], env);
    await cp(process.env.SMALL_MODEL_DIR, cwd, { recursive: true, dereference: true });
    const modelfile = (await readFile(path.join(templates, "Modelfile"), "utf8")).replace(
      /num_predict \d+/,
      "num_predict 48",
    );
    await writeFile(path.join(cwd, "Modelfile"), `${modelfile}PARAMETER num_thread ${threads}\n`);
    await run("create", "small", "--quantize", "q8_0");
    const [, weights] = /^FROM (.+)/m.exec((await run("show", "--modelfile", "small")).stdout);
    const llamaCpp = await serve(cleanUp, `http://127.0.0.1:${llamaPort}`, "llama-server", [
      ...["-m", weights, "--alias", "small", "--port", String(llamaPort), "-c", "4096", "-np", "1", "-t", threads],
      ...["--temp", "0", "-n", "48", "--chat-template-file", path.join(templates, "smollm2.jinja")],
    ]);
    return { Ollama: ollama, "llama.cpp": llamaCpp, stop: () => cleanUp.disposeAsync() };
  } catch (error) {
    await cleanUp.disposeAsync();
    throw error;
  }
}

/** Folders by the name that Ollama gives their model. */
const embeddingModels = { "all-minilm": process.env.EMBEDDING_MODEL_DIR, "e5-small-v2": process.env.E5_MODEL_DIR };

export const withoutEmbeddingServer =
  !(findProgram("ollama") && Object.values(embeddingModels).every(Boolean)) && !process.env.CI;

/** Ollama, with both of those. */
export async function startEmbeddingServer() {
  const cleanUp = new AsyncDisposableStack();
  const folder = await mkdtemp(path.join(tmpdir(), "vitrine-embeddings-"));
  cleanUp.defer(() => rm(folder, { recursive: true, force: true }));
  const [port] = await freePorts(1);
  const env = { HOME: folder, OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_NO_CLOUD: "1" };
  try {
    const { url } = await serve(cleanUp, `http://${env.OLLAMA_HOST}`, "ollama", ["serve"], env);
    for (const [model, source] of Object.entries(embeddingModels)) {
      const cwd = path.join(folder, model);
      await cp(source, cwd, { recursive: true, dereference: true });
      // Ollama flattens subfolders, which makes two files named config.json, so we merge them.
      const read = async (name) => JSON.parse(await readFile(path.join(cwd, name), "utf8"));
      const write = (name, json) => writeFile(path.join(cwd, name), JSON.stringify(json));
      await write("config.json", { ...(await read("config.json")), ...(await read("1_Pooling/config.json")) });
      await write(
        "modules.json",
        (await read("modules.json")).map((module) => ({ ...module, path: "." })),
      );
      await rm(path.join(cwd, "1_Pooling"), { recursive: true });
      await writeFile(path.join(cwd, "Modelfile"), "FROM .\nPARAMETER num_thread 1\n");
      await promisify(execFile)("ollama", ["create", model], { cwd, env: { PATH: process.env.PATH, ...env } });
    }
    return { url, stop: () => cleanUp.disposeAsync() };
  } catch (error) {
    await cleanUp.disposeAsync();
    throw error;
  }
}
