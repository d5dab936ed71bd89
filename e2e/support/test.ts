import { test as base, expect } from "@playwright/test";
import { startAzurite } from "../../test/support/storage/azurite.ts";
import { signIn, untilHydrated } from "./pages.ts";
import { startScriptedModel } from "./scripted-model.ts";
import { startApp } from "./start-app.ts";

const START_TIMEOUT_MS = 120_000;

/** Chromium logs every refused request; tests provoke those, and assert on what the page then says. */
const REFUSED_REQUEST = /^Failed to load resource: the server responded with a status of 4\d\d/;

export const test = base.extend({
  /** Further settings for the server. Files that set the same ones share a server. */
  serverEnv: [{}, { option: true, scope: "worker" }],
  storage: ["local", { option: true, scope: "worker" }],
  /** The role of the account that `page` is signed in to, or null for none. */
  role: ["user", { option: true }],

  scriptedModel: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const model = await startScriptedModel();
      await use(model);
      await model.mock.stop();
    },
    { scope: "worker" },
  ],

  app: [
    async ({ serverEnv, storage, scriptedModel }, use) => {
      const azurite = storage === "azurite" ? await startAzurite() : undefined;
      const app = await startApp({ ...scriptedModel.env, ...azurite?.env, ...serverEnv });
      await use(app);
      await app.stop();
      await azurite?.stop();
    },
    { scope: "worker", timeout: START_TIMEOUT_MS },
  ],

  async model({ scriptedModel }, use) {
    await use(scriptedModel);
    scriptedModel.reset();
  },

  async baseURL({ app }, use, testInfo) {
    if (app.isAltered) await app.restart();
    const loggedBefore = app.output().length;
    await use(app.url);
    const log = app.output().slice(loggedBefore);
    if (log && testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server log", { body: log });
  },

  /** A new account for each test, as an API client with `id` and `email`. */
  async user({ app, role, baseURL: _unaltered }, use) {
    await use(await app.admin.addUser({ role: role ?? "user" }));
  },

  /** Push a RegExp for each console error that a test provokes. Any other, and any CSP violation, fails it. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async allowedErrors({}, use) {
    await use([REFUSED_REQUEST]);
  },

  /** Pages show before their script runs. A test that goes to one waits for that, so that its first click counts. */
  async page({ page }, use) {
    for (const name of ["goto", "reload"]) {
      const navigate = page[name].bind(page);
      page[name] = async (...given) => {
        const response = await navigate(...given);
        await untilHydrated(page);
        return response;
      };
    }
    await use(page);
  },

  async context({ context, app, user, role, allowedErrors, model: _reset }, use) {
    const errors = [];
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (failure) => errors.push(String(failure.error().stack)));
    await context.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) =>
        console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI} in ${event.sourceFile}`),
      ),
    );
    if (role) await signIn(context, app, user.email);
    await use(context);
    const unexpected = errors.filter((error) => !allowedErrors.some((allowed) => allowed.test(error)));
    expect(unexpected, "errors in the browser's console").toEqual([]);
  },
});

export { expect };
