WITH "outdated" AS (
	UPDATE "indexed_files" SET "read_as" = 'outdated'
	WHERE split_part("read_as", ' ', 1) IN ('pdf', 'docx', 'pptx', 'odt', 'odp', 'rtf', 'epub', 'html', 'email', 'tiff')
	RETURNING "artifact_id"
)
INSERT INTO "stale_texts" SELECT "artifact_id" FROM "outdated" ON CONFLICT DO NOTHING;
