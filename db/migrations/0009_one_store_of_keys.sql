ALTER TABLE "actions" DROP CONSTRAINT "actions_requesterId_idempotencyKey_unique";--> statement-breakpoint
ALTER TABLE "keyed_calls" ADD COLUMN "action_id" uuid;--> statement-breakpoint
ALTER TABLE "keyed_calls" ADD CONSTRAINT "keyed_calls_action_id_actions_id_fk" FOREIGN KEY ("action_id") REFERENCES "public"."actions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "keyed_calls_action_id_index" ON "keyed_calls" USING btree ("action_id");--> statement-breakpoint
INSERT INTO "keyed_calls" ("user_id", "key", "input_hash", "output", "action_id", "lease_expires_at", "created_at")
SELECT "requester_id", "idempotency_key", "input_hash", json_build_object('action', json_build_object('id', "id")), "id", now(), "created_at"
FROM "actions" WHERE "requester_id" IS NOT NULL AND "idempotency_key" NOT LIKE 'model:%'
ON CONFLICT ("user_id", "key") DO UPDATE SET "action_id" = excluded."action_id", "output" = coalesce("keyed_calls"."output", excluded."output");--> statement-breakpoint
ALTER TABLE "actions" DROP COLUMN "idempotency_key";
