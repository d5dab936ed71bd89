import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, it } from "vitest";
import { useTestServer } from "@/test/support/test-server";
import { routes } from "../routes";

const server = useTestServer();

it("is valid OpenAPI 3.1, with one operation for each route", async () => {
  const document = await server.anonymous.get("/api/openapi.json");
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  const operationIds = routes.map(({ path, method }) => document.paths[path][method.toLowerCase()].operationId);
  expect(new Set(operationIds).size).toBe(routes.length);
});

it("names the shared schemas, refers to each, and gives views their real statuses", async () => {
  const { paths, components } = await server.anonymous.get("/api/openapi.json");
  const json = (path) => paths[path].get.responses[200].content["application/json"].schema;
  const artifact = { $ref: "#/components/schemas/Artifact" };
  expect(json("/api/artifacts/{id}/metadata")).toEqual(artifact);
  expect(json("/api/artifacts").properties.artifacts.items).toEqual(artifact);
  expect(components.schemas.Message.properties.artifacts.items).toEqual(artifact);
  expect(components.schemas.Artifact.properties.fileName.type).toBe("string");
  const text = JSON.stringify({ paths, components });
  expect(Object.keys(components.schemas).filter((name) => !text.includes(`/schemas/${name}"`))).toEqual([]);
  expect(Object.keys(paths["/api/artifacts/{id}/views/table"].get.responses)).toEqual(["200", "202", "default"]);
  expect(Object.keys(paths["/api/artifacts/{id}"].get.responses)).toEqual(["200", "206", "304", "default"]);
});

it("answers an unknown address, a wrong method and a broken body in the one error shape", async () => {
  const failure = async (...call) => {
    const response = await server.admin.request(...call);
    const { error } = await response.json();
    expect(error.message).toMatch(/\w+ \w+/);
    return [response.status, error.code];
  };
  expect(await failure("/api/nothing")).toEqual([404, "not_found"]);
  expect(await failure("/api/artifacts/not-an-id/metadata")).toEqual([404, "not_found"]);
  expect(await failure("/api/me", { method: "PUT" })).toEqual([405, "method_not_allowed"]);
  for (const body of ["{", "[]", '{"kind":"other"}']) {
    expect(await failure("/api/conversations", { method: "POST", body })).toEqual([400, "invalid_request"]);
  }
});
