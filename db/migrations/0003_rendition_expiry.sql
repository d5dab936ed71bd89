ALTER TABLE "renditions" ADD COLUMN "expires_at" timestamp (3) with time zone;--> statement-breakpoint
UPDATE "renditions" SET "expires_at" = now() + interval '30 days' WHERE "name" NOT LIKE 'fitted-%';
