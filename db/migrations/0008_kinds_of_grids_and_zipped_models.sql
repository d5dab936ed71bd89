-- These formats were stored before Vitrine knew their kinds. A kind that the file's metadata asked for stays.
-- The metadata is matched as text, because PostgreSQL cannot take apart JSON that holds a NUL.
UPDATE "artifacts"
SET "kind" = CASE WHEN "file_name" ~* '\.ifczip$' THEN 'ifc' ELSE 'visualization' END
WHERE "kind" IN ('unknown', 'file')
  AND "file_name" ~* '\.(vti|vtr|vts|step|stp|iges|igs|ifczip)$'
  AND "metadata"::text !~* '"type"\s*:\s*"\s*(file|unknown)\s*"';
