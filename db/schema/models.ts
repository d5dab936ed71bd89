import { bigint, boolean, date, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { ModelCapability, ModelProvider } from "@/lib/contract/model";
import { createdAt, id } from "../columns";
import { userId } from "./users";

export const models = pgTable("models", {
  id: id(),
  provider: text().$type<ModelProvider>().notNull(),
  model: text().notNull(),
  label: text().notNull(),
  baseUrl: text(),
  encryptedApiKey: text(),
  capabilities: text().array().$type<ModelCapability[]>().notNull(),
  contextTokens: integer(),
  isDefault: boolean().notNull().default(false),
  createdAt: createdAt(),
});

const counter = () => bigint({ mode: "number" }).notNull().default(0);

/** A row for each user, UTC day and model. */
export const modelUsage = pgTable(
  "model_usage",
  {
    userId: userId(),
    day: date().notNull(),
    model: text().notNull(),
    replies: counter(),
    images: counter(),
    inputTokens: counter(),
    outputTokens: counter(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.day, table.model] })],
);
