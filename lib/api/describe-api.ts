import { z } from "zod";
import { errorStatuses } from "@/lib/errors";
import { packageVersion } from "@/lib/package-root";
import { isIdParam } from "./create-router";
import { namedSchemas } from "./named-schemas";
import type { Route } from "./route";

type Direction = keyof typeof namedSchemas;

/** Refers to each named schema in it, except the one that is being `defined`. */
function jsonSchemaOf(schema: z.ZodType, io: Direction, defined?: string) {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      const [name] = Object.entries(namedSchemas[io]).find(([, named]) => Object.is(named, zodSchema)) ?? [];
      if (!name || name === defined) return;
      for (const keyword of Object.keys(jsonSchema)) delete jsonSchema[keyword];
      jsonSchema.$ref = `#/components/schemas/${name}`;
    },
  });
  return rest;
}

const definitionsOf = (io: Direction) =>
  Object.fromEntries(Object.entries(namedSchemas[io]).map(([name, schema]) => [name, jsonSchemaOf(schema, io, name)]));

function contentOf(json: object | undefined, otherTypes: string[] = []) {
  const content: Record<string, object> = Object.fromEntries(otherTypes.map((type) => [type, {}]));
  if (json) content["application/json"] = { schema: json };
  return Object.keys(content).length > 0 ? content : undefined;
}

function parametersOf({ path, query }: Route) {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string", format: isIdParam(name) ? "uuid" : undefined },
  }));
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query, "input") : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    description: typeof schema === "object" ? schema.description : undefined,
    schema,
  }));
  return [...inPath, ...inQuery];
}

const fileStatuses = { 206: "The byte range that was asked for", 304: "The cached copy is current" };

function successesOf({ response, produces, status, otherStatuses }: Route) {
  const content = contentOf(response && jsonSchemaOf(response, "output"), produces);
  const statuses = {
    ...(produces?.includes("*/*") && fileStatuses),
    ...otherStatuses,
    [status ?? (content ? 200 : 204)]: "Success",
  };
  const contentAt = (code: string) => {
    if (code === "202" && !response) return contentOf({ type: "object" });
    return code === "204" || code.startsWith("3") ? undefined : content;
  };
  return Object.fromEntries(
    Object.entries(statuses).map(([code, description]) => [code, { description, content: contentAt(code) }]),
  );
}

function operationOf(route: Route, tag: string) {
  const { method, path, summary, access, body } = route;
  const requestContent = contentOf(body && jsonSchemaOf(body, "input"), route.consumes);
  const scopes = access === "public" || access === "signed-in" ? [] : [access];
  return {
    operationId:
      method.toLowerCase() + path.slice("/api".length).replace(/\W+(\w?)/g, (_, first) => first.toUpperCase()),
    summary,
    tags: [tag],
    security: access === "public" ? [{}, { apiKey: [] }] : [{ apiKey: scopes }],
    parameters: parametersOf(route),
    requestBody: requestContent && { content: requestContent },
    responses: {
      ...successesOf(route),
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

const errorSchema = z.object({ error: z.object({ code: z.enum(Object.keys(errorStatuses)), message: z.string() }) });

/** The OpenAPI 3.1 document, made from the definitions that validate the requests. */
export function describeApi(groups: Record<string, Route[]>) {
  const paths: Record<string, Record<string, object>> = {};
  for (const [tag, routes] of Object.entries(groups)) {
    for (const route of routes)
      paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route, tag) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Vitrine", version: packageVersion, license: { name: "MIT", identifier: "MIT" } },
    tags: Object.keys(groups).map((name) => ({ name })),
    paths,
    components: {
      schemas: { ...definitionsOf("input"), ...definitionsOf("output"), Error: jsonSchemaOf(errorSchema, "output") },
      securitySchemes: { apiKey: { type: "http", scheme: "bearer", description: "An API key from Settings." } },
      responses: {
        Error: {
          description: "A failure, and what to do about it",
          content: contentOf({ $ref: "#/components/schemas/Error" }),
        },
      },
    },
  };
}
