import { pgTable, text, uuid } from "drizzle-orm/pg-core";
import { projects } from "./projects";

/** How a project's documents, charts and spreadsheets look. */
export const projectBrands = pgTable("project_brands", {
  projectId: uuid()
    .primaryKey()
    .references(() => projects.id, { onDelete: "cascade" }),
  color: text(),
  footer: text(),
  /** A small PNG. It is a setting, not an artifact, so that it cannot expire or leave with the member who gave it. */
  logoBase64: text(),
});
