CREATE TABLE "agent_task_notices" (
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"user_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"agent_name" text NOT NULL,
	"outcome" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "agent_task_notices_user_id_conversation_id_pk" PRIMARY KEY("user_id","conversation_id")
);
--> statement-breakpoint
CREATE TABLE "mcp_sign_ins" (
	"server_id" uuid NOT NULL,
	"user_id" uuid NOT NULL,
	"url" text NOT NULL,
	"encrypted_grant" text,
	"signed_in_at" timestamp (3) with time zone,
	"lease_expires_at" timestamp (3) with time zone,
	"tools" json DEFAULT '[]'::json NOT NULL,
	"health" json,
	"state_hash" text,
	"encrypted_attempt" text,
	CONSTRAINT "mcp_sign_ins_user_id_server_id_pk" PRIMARY KEY("user_id","server_id"),
	CONSTRAINT "mcp_sign_ins_stateHash_unique" UNIQUE("state_hash")
);
--> statement-breakpoint
ALTER TABLE "agent_tasks" ADD COLUMN "message_id" uuid;--> statement-breakpoint
ALTER TABLE "agent_tasks" ADD COLUMN "tool_call_id" text;--> statement-breakpoint
ALTER TABLE "agent_tasks" ADD COLUMN "checkpoint" json;--> statement-breakpoint
ALTER TABLE "agent_tasks" ADD COLUMN "holder_id" uuid DEFAULT gen_random_uuid() NOT NULL;--> statement-breakpoint
ALTER TABLE "agent_tasks" ADD COLUMN "created_at" timestamp (3) with time zone DEFAULT now() NOT NULL;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "needs_sign_in" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD COLUMN "encrypted_oauth" text;--> statement-breakpoint
ALTER TABLE "agent_task_notices" ADD CONSTRAINT "agent_task_notices_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agent_task_notices" ADD CONSTRAINT "agent_task_notices_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mcp_sign_ins" ADD CONSTRAINT "mcp_sign_ins_server_id_mcp_servers_id_fk" FOREIGN KEY ("server_id") REFERENCES "public"."mcp_servers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mcp_sign_ins" ADD CONSTRAINT "mcp_sign_ins_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agent_tasks" ADD CONSTRAINT "agent_tasks_message_id_messages_id_fk" FOREIGN KEY ("message_id") REFERENCES "public"."messages"("id") ON DELETE set null ON UPDATE no action;