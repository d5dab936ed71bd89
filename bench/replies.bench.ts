import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { beginChat, chunksOf, textIn } from "../test/support/chat.ts";
import { startPacedModel } from "../test/support/paced-model.ts";
import { spawnServer } from "../test/support/spawn-server.ts";
import { testEnvironment } from "../test/support/test-environment.ts";
import { median, timed } from "./timing.ts";

const THINKING_MS = 300;
const ROUNDS = 21;
const AT_ONCE = 100;

const tokensFor = (name, count) => Array.from({ length: count }, (_, index) => `${name}·${index}橋 `);

/** Answers "name count" with that many tokens, 50 a second. */
const model = await startPacedModel(async function* ({ messages }) {
  const [name, count] = messages.at(-1).content.split(" ");
  await sleep(THINKING_MS);
  for (const token of tokensFor(name, Number(count))) {
    yield token;
    await sleep(20);
  }
});
const env = await testEnvironment(model.env, { embedded: true });
const server = await spawnServer(env);

const askDirectly = async (content) =>
  chunksOf(
    await fetch(`${model.url}/v1/chat/completions`, {
      method: "POST",
      body: JSON.stringify({ messages: [{ content }] }),
    }),
  );

async function firstTokenMs(ask) {
  const start = performance.now();
  let elapsed;
  for await (const chunk of await ask("first 3"))
    if (chunk.delta || chunk.choices) elapsed ??= performance.now() - start;
  return elapsed;
}

try {
  const chat = await beginChat(server.admin);
  for (let file = 0; file < 10; file++)
    await server.admin.upload(`${file}.txt`, String(file), { conversationId: chat.id });
  const [direct, through] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    direct.push(await firstTokenMs(askDirectly));
    through.push(await firstTokenMs(chat.stream));
  }
  const ratio = (median(through) / median(direct)).toFixed(2);
  console.log(
    `First token: ${median(through)} ms, directly ${median(direct)} ms; ratio ${ratio} (target: at most 1.2)`,
  );

  const chats = await Promise.all(Array.from({ length: AT_ONCE }, () => beginChat(server.admin)));
  const all = (ask) =>
    timed(() => Promise.all(chats.map(async (own, index) => Array.fromAsync(await ask(own)(`c${index} 200`)))));
  const baseline = await all(() => askDirectly);
  const { result, seconds } = await all((own) => own.stream);
  let whole = 0;
  for (const [index, own] of chats.entries()) {
    const stored = (await own.messages()).at(-1).parts.at(-1).text;
    if ([textIn(result[index]), stored].every((text) => text === tokensFor(`c${index}`, 200).join(""))) whole++;
  }
  console.log(
    `${AT_ONCE} replies of 200 tokens at once: ${whole} whole, as streamed and as stored (target: all); ` +
      `${seconds.toFixed(1)} s, directly ${baseline.seconds.toFixed(1)} s`,
  );
} finally {
  await server.stop();
  await model.close();
  await rm(env.VITRINE_DATA_DIR, { recursive: true });
}
