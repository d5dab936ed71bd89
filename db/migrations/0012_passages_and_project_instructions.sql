CREATE TABLE "indexed_files" (
	"artifact_id" uuid PRIMARY KEY NOT NULL,
	"read_as" text,
	"gap" text,
	"passage_count" integer DEFAULT 0 NOT NULL,
	"embedded_with" text,
	"embedded_count" integer DEFAULT 0 NOT NULL,
	"embeddable_count" integer DEFAULT 0 NOT NULL,
	"embedding_tried_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "passage_vectors" (
	"artifact_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"signs" "varbit" NOT NULL,
	"vector" "bytea" NOT NULL,
	CONSTRAINT "passage_vectors_artifact_id_number_pk" PRIMARY KEY("artifact_id","number")
);
--> statement-breakpoint
CREATE TABLE "passages" (
	"artifact_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"page" integer,
	"text" text NOT NULL,
	CONSTRAINT "passages_artifact_id_number_pk" PRIMARY KEY("artifact_id","number")
);
--> statement-breakpoint
CREATE TABLE "postings" (
	"term" text collate "C" NOT NULL,
	"artifact_id" uuid NOT NULL,
	"stretch" integer NOT NULL,
	"numbers" integer[] NOT NULL,
	CONSTRAINT "postings_term_artifact_id_stretch_pk" PRIMARY KEY("term","artifact_id","stretch")
);
--> statement-breakpoint
ALTER TABLE "projects" ADD COLUMN "instructions" text;--> statement-breakpoint
ALTER TABLE "indexed_files" ADD CONSTRAINT "indexed_files_artifact_id_artifacts_id_fk" FOREIGN KEY ("artifact_id") REFERENCES "public"."artifacts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "passage_vectors" ADD CONSTRAINT "passage_vectors_artifact_id_indexed_files_artifact_id_fk" FOREIGN KEY ("artifact_id") REFERENCES "public"."indexed_files"("artifact_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "passages" ADD CONSTRAINT "passages_artifact_id_indexed_files_artifact_id_fk" FOREIGN KEY ("artifact_id") REFERENCES "public"."indexed_files"("artifact_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "postings" ADD CONSTRAINT "postings_artifact_id_indexed_files_artifact_id_fk" FOREIGN KEY ("artifact_id") REFERENCES "public"."indexed_files"("artifact_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "postings_artifact_id_index" ON "postings" USING btree ("artifact_id");