import { randomUUID } from "node:crypto";
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import * as current from "@a2a-js/sdk/server";
import * as currentExpress from "@a2a-js/sdk/server/express";
import * as legacy from "a2a-sdk-0.3/server";
import * as legacyExpress from "a2a-sdk-0.3/server/express";
import express from "express";
import { startHttpServer } from "./http-server";

// Scripts are written in 1.0's wire form; each dialect turns that into what its own SDK publishes.
const dialects = {
  "1.0": {
    sdk: current,
    routes: currentExpress,
    card: (card, url) =>
      AgentCard.fromJSON({
        ...card,
        supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
      }),
    state: (state) => `TASK_STATE_${state.toUpperCase().replace("-", "_")}`,
    role: "ROLE_AGENT",
    part: (part) => part,
    event(kind, body) {
      const types = { task: Task, message: Message, statusUpdate: TaskStatusUpdateEvent };
      return { kind, data: (types[kind] ?? TaskArtifactUpdateEvent).fromJSON(body) };
    },
    repeat: (task) => ({ kind: "task", data: task }),
    read: (message) => Message.toJSON(message),
  },
  0.3: {
    sdk: legacy,
    routes: legacyExpress,
    card: (card, url) => ({ ...card, url, protocolVersion: "0.3.0" }),
    state: (state) => state,
    role: "agent",
    part({ text, data, raw, url, filename, mediaType, metadata }) {
      if (text !== undefined) return { kind: "text", text, metadata };
      if (data !== undefined) return { kind: "data", data, metadata };
      const content = url ? { uri: url } : { bytes: raw };
      return { kind: "file", file: { ...content, name: filename, mimeType: mediaType }, metadata };
    },
    event: (kind, body) => ({ ...body, kind: kind.replace("Update", "-update") }),
    repeat: (task) => task,
    read: (message) => ({
      ...message,
      parts: message.parts.map(({ kind: _, file, ...part }) =>
        file ? { url: file.uri, filename: file.name, mediaType: file.mimeType } : part,
      ),
    }),
  },
};

export const a2aVersions = ["1.0", "0.3"];

/** An agent on the official SDK of that protocol version. `agent.script` may be replaced between calls. */
export async function startSdkAgent({ version = "1.0", streaming = true, token, script } = {}) {
  const { sdk, routes, ...dialect } = dialects[version];
  const app = express();
  const server = await startHttpServer(app);
  const agent = { ...server, script, received: [], cancelled: [] };
  const contexts = new Map();

  function actions(bus, ids) {
    const publish = (kind, body) => bus.publish(dialect.event(kind, body));
    const message = (parts) => ({
      kind: "message",
      messageId: randomUUID(),
      role: dialect.role,
      parts: parts.map(dialect.part),
    });
    return {
      reply: (parts) => publish("message", message(parts)),
      start: () => publish("task", { ...ids, id: ids.taskId, status: { state: dialect.state("submitted") } }),
      status: (state, text) =>
        publish("statusUpdate", {
          ...ids,
          status: { state: dialect.state(state), message: text && message([{ text }]) },
          final: state !== "working",
        }),
      artifact: (artifact, flags = {}) =>
        publish("artifactUpdate", {
          ...ids,
          artifact: { artifactId: randomUUID(), ...artifact, parts: artifact.parts.map(dialect.part) },
          ...flags,
        }),
    };
  }

  const executor = {
    async execute({ taskId, contextId, task, userMessage }, bus) {
      const message = dialect.read(userMessage);
      agent.received.push(message);
      contexts.set(taskId, contextId);
      const act = actions(bus, { taskId, contextId });
      const start = task ? () => bus.publish(dialect.repeat(task)) : act.start;
      await agent.script({ ...act, start, message, continued: Boolean(task) });
      bus.finished();
    },
    async cancelTask(taskId, bus) {
      agent.cancelled.push(taskId);
      actions(bus, { taskId, contextId: contexts.get(taskId) }).status("canceled");
    },
  };

  const card = dialect.card(
    {
      name: "Scripted",
      description: "Does as the test says.",
      version: "1",
      capabilities: { streaming },
      defaultInputModes: ["text/plain"],
      defaultOutputModes: ["text/plain"],
      skills: [{ id: "obey", name: "Obey", description: "Follows a script.", tags: [] }],
    },
    `${server.url}/rpc`,
  );
  const requestHandler = new sdk.DefaultRequestHandler(card, new sdk.InMemoryTaskStore(), executor);
  app.use("/.well-known/agent-card.json", routes.agentCardHandler({ agentCardProvider: requestHandler }));
  app.use("/rpc", (request, response, next) =>
    !token || request.headers.authorization === `Bearer ${token}` ? next() : response.sendStatus(401),
  );
  app.use("/rpc", routes.jsonRpcHandler({ requestHandler, userBuilder: routes.UserBuilder.noAuthentication }));
  return agent;
}
