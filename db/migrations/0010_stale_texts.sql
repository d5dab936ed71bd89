CREATE TABLE "stale_texts" (
	"artifact_id" uuid PRIMARY KEY NOT NULL
);
--> statement-breakpoint
ALTER TABLE "stale_texts" ADD CONSTRAINT "stale_texts_artifact_id_artifacts_id_fk" FOREIGN KEY ("artifact_id") REFERENCES "public"."artifacts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
INSERT INTO "stale_texts" SELECT "id" FROM "artifacts" WHERE "purged_at" IS NULL;
