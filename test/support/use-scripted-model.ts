import { afterAll, beforeAll, beforeEach } from "vitest";
import { startScriptedModel } from "../../e2e/support/scripted-model.ts";

/** aimock for a file of tests. */
export function useScriptedModel() {
  const model = {};
  beforeAll(async () => void Object.assign(model, await startScriptedModel()));
  beforeEach(() => model.reset());
  afterAll(() => model.mock?.stop());
  return model;
}
