import { LLMock } from "@copilotkit/aimock";

const textOf = ({ content }) => (typeof content === "string" ? content : JSON.stringify(content));

function toResponse(step) {
  if (typeof step === "string") return { content: step };
  if (!step.tool) return step;
  return { toolCalls: [{ name: step.tool, arguments: JSON.stringify(step.input ?? {}) }] };
}

/** aimock as an OpenAI-compatible server. A message with no script is answered with "OK." */
export async function startScriptedModel() {
  const mock = await LLMock.create({ host: "127.0.0.1", port: 0 });
  let scripts = [];

  /** The script of the latest user message that has one, and how many of its steps have been played. */
  function locate({ messages }) {
    for (let position = messages.length - 1; position >= 0; position--) {
      const message = messages[position];
      const script = message.role === "user" && scripts.findLast(({ words }) => textOf(message).includes(words));
      if (script) return { script, played: messages.slice(position).filter(({ role }) => role === "assistant").length };
    }
    return {};
  }

  const model = {
    mock,
    env: { OPENAI_BASE_URL: `${mock.url}/v1`, OPENAI_API_KEY: "test-key" },
    /** What a conversation is named. */
    title: "",
    /**
     * Answers a message that holds `words`, one step for each call of the model. A step is text, `{ tool, input }`, an
     * aimock response, or a function of the request that gives one. `options` are aimock's, such as `latency`.
     */
    script(words, steps, options = {}) {
      const script = { words };
      scripts.push(script);
      mock.prependFixture({
        match: {
          predicate: (request) =>
            request.stream && locate(request).script === script && locate(request).played < steps.length,
        },
        async response(request) {
          const step = steps[locate(request).played];
          return toResponse(typeof step === "function" ? await step(request) : step);
        },
        ...options,
      });
    },
    /** Every image that is asked for is this PNG. */
    draws(png) {
      mock.prependFixture({ match: { endpoint: "image" }, response: { image: { b64Json: png.toString("base64") } } });
    },
    reset() {
      scripts = [];
      model.title = "Test conversation";
      mock.reset();
      mock.on({ endpoint: "chat" }, (request) => ({ content: request.stream ? "OK." : model.title }));
    },
  };
  model.reset();
  return model;
}
