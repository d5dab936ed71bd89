CREATE TABLE "keyed_calls" (
	"user_id" uuid NOT NULL,
	"key" text NOT NULL,
	"input_hash" text NOT NULL,
	"output" json,
	"lease_expires_at" timestamp (3) with time zone NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "keyed_calls_user_id_key_pk" PRIMARY KEY("user_id","key")
);
--> statement-breakpoint
ALTER TABLE "keyed_calls" ADD CONSTRAINT "keyed_calls_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "keyed_calls_created_at_index" ON "keyed_calls" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "artifacts_owner_id_expires_at_position_index" ON "artifacts" USING btree ("owner_id","expires_at","position") WHERE "artifacts"."purged_at" is null;