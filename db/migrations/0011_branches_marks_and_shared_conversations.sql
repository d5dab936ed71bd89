CREATE TABLE "conversation_marks" (
	"user_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"mark" text NOT NULL,
	CONSTRAINT "conversation_marks_user_id_conversation_id_pk" PRIMARY KEY("user_id","conversation_id")
);
--> statement-breakpoint
CREATE TABLE "conversation_shares" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"conversation_id" uuid NOT NULL,
	"shared_by" uuid NOT NULL,
	"title" text,
	"message_ids" uuid[] NOT NULL,
	"artifact_ids" uuid[] NOT NULL,
	"shared_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "conversation_shares_conversationId_unique" UNIQUE("conversation_id")
);
--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "parent_id" uuid;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "name" text;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "instructions" text;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "time_zone" text;--> statement-breakpoint
ALTER TABLE "conversation_marks" ADD CONSTRAINT "conversation_marks_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_marks" ADD CONSTRAINT "conversation_marks_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_shares" ADD CONSTRAINT "conversation_shares_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_shares" ADD CONSTRAINT "conversation_shares_shared_by_users_id_fk" FOREIGN KEY ("shared_by") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "conversation_marks_conversation_id_index" ON "conversation_marks" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "conversation_shares_shared_by_index" ON "conversation_shares" USING btree ("shared_by");--> statement-breakpoint
-- A message's parent is the last earlier message that stayed in the thread at least as long as it did.
UPDATE "messages" AS child SET "parent_id" = (
  SELECT earlier."id" FROM "messages" AS earlier
  WHERE earlier."conversation_id" = child."conversation_id" AND earlier."position" < child."position"
    AND (earlier."replaced_at" IS NULL OR earlier."replaced_at" >= child."replaced_at")
  ORDER BY earlier."position" DESC LIMIT 1
);
--> statement-breakpoint
-- What someone replaced in a project's conversation was gone for its members. Without a parent there, it stays unseen.
UPDATE "messages" SET "parent_id" = gen_random_uuid()
WHERE "replaced_at" IS NOT NULL AND "conversation_id" IN (SELECT "id" FROM "conversations" WHERE "project_id" IS NOT NULL);
