ALTER TABLE "postings" DROP CONSTRAINT "postings_term_artifact_id_stretch_pk";--> statement-breakpoint
ALTER TABLE "postings" ADD COLUMN "artifact_position" bigint;--> statement-breakpoint
UPDATE "postings" SET "artifact_position" = "artifacts"."position" FROM "artifacts" WHERE "artifacts"."id" = "postings"."artifact_id";--> statement-breakpoint
ALTER TABLE "postings" ALTER COLUMN "artifact_position" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "postings" ADD CONSTRAINT "postings_term_artifact_position_stretch_pk" PRIMARY KEY("term","artifact_position","stretch");
