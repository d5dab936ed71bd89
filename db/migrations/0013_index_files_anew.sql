DROP TABLE "artifact_texts" CASCADE;--> statement-breakpoint
INSERT INTO "stale_texts" SELECT "id" FROM "artifacts" WHERE "purged_at" IS NULL ON CONFLICT DO NOTHING;
