import { describe } from "vitest";
import { PEERS_PYTHON, startPython } from "../support/python";
import { checkVectors } from "./check-vectors";

describe.skipIf(!PEERS_PYTHON)("the Python kit", () => {
  checkVectors(async ({ token, env }) => {
    const { url, stop } = await startPython("test/wire/scripted_agent.py", [], { env: { ...env, TOKEN: token } });
    return { url, close: stop };
  });
});
