ALTER TABLE "models" ALTER COLUMN "context_tokens" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "usage" json;