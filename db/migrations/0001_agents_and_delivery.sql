CREATE TABLE "actions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"position" bigserial NOT NULL,
	"kind" text NOT NULL,
	"tool" text NOT NULL,
	"title" text NOT NULL,
	"status" text NOT NULL,
	"requester_id" uuid,
	"requested_by" text NOT NULL,
	"api_key_id" uuid,
	"conversation_id" uuid,
	"idempotency_key" text,
	"input_hash" text NOT NULL,
	"args" json NOT NULL,
	"preview" json NOT NULL,
	"digest" text NOT NULL,
	"approver_ids" uuid[] DEFAULT '{}' NOT NULL,
	"overseer_id" uuid,
	"decided_by" text,
	"expires_at" timestamp (3) with time zone,
	"due_at" timestamp (3) with time zone,
	"attempt" integer DEFAULT 0 NOT NULL,
	"interruptions" integer DEFAULT 0 NOT NULL,
	"effect" json,
	"state" json,
	"progress" json,
	"result" json,
	"artifact_ids" uuid[] DEFAULT '{}' NOT NULL,
	"error" json,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "actions_requesterId_idempotencyKey_unique" UNIQUE("requester_id","idempotency_key")
);
--> statement-breakpoint
CREATE TABLE "agent_tasks" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"token_hash" text NOT NULL,
	"agent_id" uuid NOT NULL,
	"user_id" uuid NOT NULL,
	"api_key_id" uuid,
	"conversation_id" uuid,
	"input_ids" uuid[] NOT NULL,
	"result_ids" uuid[] DEFAULT '{}' NOT NULL,
	"lease_expires_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "agent_tasks_tokenHash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "agent_threads" (
	"conversation_id" uuid NOT NULL,
	"agent_id" uuid NOT NULL,
	"thread" json NOT NULL,
	CONSTRAINT "agent_threads_conversation_id_agent_id_pk" PRIMARY KEY("conversation_id","agent_id")
);
--> statement-breakpoint
CREATE TABLE "agents" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"url" text NOT NULL,
	"encrypted_token" text,
	"allowed_uri_prefixes" text[] DEFAULT '{}' NOT NULL,
	"timeout_seconds" integer DEFAULT 600 NOT NULL,
	"enabled" boolean DEFAULT true NOT NULL,
	"card" json,
	"health" json NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "project_brands" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"color" text,
	"footer" text,
	"logo_base64" text
);
--> statement-breakpoint
CREATE TABLE "connection_grants" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"connection_id" uuid NOT NULL,
	"user_id" uuid,
	"project_id" uuid,
	"tools" text[]
);
--> statement-breakpoint
CREATE TABLE "connections" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"owner_id" uuid NOT NULL,
	"service" text NOT NULL,
	"name" text NOT NULL,
	"encrypted_settings" text NOT NULL,
	"account_name" text,
	"account_version" integer DEFAULT 0 NOT NULL,
	"rules" jsonb NOT NULL,
	"approver_ids" uuid[] NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "deliveries" (
	"action_id" uuid PRIMARY KEY NOT NULL,
	"connection_id" uuid NOT NULL,
	"connection_name" text NOT NULL,
	"service" text NOT NULL,
	"recipients" text[] NOT NULL,
	"artifact_ids" uuid[] DEFAULT '{}' NOT NULL,
	"external_id" text,
	"search_text" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "whatsapp_windows" (
	"connection_id" uuid NOT NULL,
	"phone" text NOT NULL,
	"last_wrote_at" timestamp (3) with time zone,
	"refused_at" timestamp (3) with time zone,
	CONSTRAINT "whatsapp_windows_connection_id_phone_pk" PRIMARY KEY("connection_id","phone")
);
--> statement-breakpoint
CREATE TABLE "mcp_servers" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"source" text NOT NULL,
	"url" text,
	"encrypted_headers" text,
	"header_names" text[] DEFAULT '{}' NOT NULL,
	"persist_results" boolean,
	"tools" json DEFAULT '[]'::json NOT NULL,
	"switches" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"health" json NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "mcp_sessions" (
	"api_key_id" uuid PRIMARY KEY NOT NULL,
	"conversation_id" uuid NOT NULL
);
--> statement-breakpoint
ALTER TABLE "actions" ADD CONSTRAINT "actions_requester_id_users_id_fk" FOREIGN KEY ("requester_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "actions" ADD CONSTRAINT "actions_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agent_tasks" ADD CONSTRAINT "agent_tasks_agent_id_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "public"."agents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agent_tasks" ADD CONSTRAINT "agent_tasks_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agent_tasks" ADD CONSTRAINT "agent_tasks_api_key_id_api_keys_id_fk" FOREIGN KEY ("api_key_id") REFERENCES "public"."api_keys"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agent_tasks" ADD CONSTRAINT "agent_tasks_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agent_threads" ADD CONSTRAINT "agent_threads_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agent_threads" ADD CONSTRAINT "agent_threads_agent_id_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "public"."agents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_brands" ADD CONSTRAINT "project_brands_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "connection_grants" ADD CONSTRAINT "connection_grants_connection_id_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "connection_grants" ADD CONSTRAINT "connection_grants_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "connection_grants" ADD CONSTRAINT "connection_grants_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "connections" ADD CONSTRAINT "connections_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_action_id_actions_id_fk" FOREIGN KEY ("action_id") REFERENCES "public"."actions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "whatsapp_windows" ADD CONSTRAINT "whatsapp_windows_connection_id_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mcp_sessions" ADD CONSTRAINT "mcp_sessions_api_key_id_api_keys_id_fk" FOREIGN KEY ("api_key_id") REFERENCES "public"."api_keys"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mcp_sessions" ADD CONSTRAINT "mcp_sessions_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "actions_requester_id_position_index" ON "actions" USING btree ("requester_id","position");--> statement-breakpoint
CREATE INDEX "actions_overseer_id_position_index" ON "actions" USING btree ("overseer_id","position");--> statement-breakpoint
CREATE INDEX "actions_approver_ids_index" ON "actions" USING gin ("approver_ids");--> statement-breakpoint
CREATE INDEX "actions_conversation_id_index" ON "actions" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "actions_expires_at_index" ON "actions" USING btree ("expires_at") WHERE "actions"."status" = 'awaiting_approval';--> statement-breakpoint
CREATE UNIQUE INDEX "agents_name" ON "agents" USING btree (lower("name"));--> statement-breakpoint
CREATE INDEX "connection_grants_connection_id_index" ON "connection_grants" USING btree ("connection_id");--> statement-breakpoint
CREATE INDEX "connection_grants_user_id_index" ON "connection_grants" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "connection_grants_project_id_index" ON "connection_grants" USING btree ("project_id");--> statement-breakpoint
CREATE INDEX "connections_owner_id_index" ON "connections" USING btree ("owner_id");--> statement-breakpoint
CREATE INDEX "deliveries_connection_id_external_id_index" ON "deliveries" USING btree ("connection_id","external_id");--> statement-breakpoint
CREATE INDEX "deliveries_artifact_ids_index" ON "deliveries" USING gin ("artifact_ids");--> statement-breakpoint
CREATE UNIQUE INDEX "mcp_servers_name" ON "mcp_servers" USING btree (lower("name"));