import { z } from "zod";
import { errorStatuses } from "@/lib/errors";
import { packageVersion } from "@/lib/package-root";
import { isIdParam } from "./create-router";
import type { Route } from "./route";

function jsonSchemaOf(schema: z.ZodType, io: "input" | "output") {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest;
}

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

function operationOf(route: Route, tag: string) {
  const { method, path, summary, access, body, response } = route;
  const requestContent = contentOf(body && jsonSchemaOf(body, "input"), route.consumes);
  const content = contentOf(response && jsonSchemaOf(response, "output"), route.produces);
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
      [route.status ?? (content ? 200 : 204)]: { description: "Success", content },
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
      securitySchemes: { apiKey: { type: "http", scheme: "bearer", description: "An API key from Settings." } },
      responses: {
        Error: {
          description: "A failure, and what to do about it",
          content: contentOf(jsonSchemaOf(errorSchema, "output")),
        },
      },
    },
  };
}
