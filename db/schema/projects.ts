import { index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { ProjectRole } from "@/lib/contract/project-roles";
import { createdAt, id } from "../columns";
import { userId } from "./users";

export const projects = pgTable("projects", {
  id: id(),
  name: text().notNull(),
  description: text(),
  /** What the assistant is told in each of its conversations. */
  instructions: text(),
  createdAt: createdAt(),
});

export const projectMembers = pgTable(
  "project_members",
  {
    projectId: uuid()
      .notNull()
      .references(() => projects.id, { onDelete: "cascade" }),
    userId: userId(),
    role: text().$type<ProjectRole>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.userId] }), index().on(table.userId)],
);
