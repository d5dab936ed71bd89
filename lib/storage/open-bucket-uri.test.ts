import { expect, test } from "vitest";
import { openBucketUri } from "./open-bucket-uri.ts";

test.each([
  ["s3://our-bucket/a", "forbidden"],
  ["gs://our-bucket/a", "forbidden"],
  ["az://our-container/a", "forbidden"],
  ["s3://OUR-BUCKET/a", "invalid_request"],
  ["s3://other/../our-bucket/a", "invalid_request"],
  ["az://other/%2e%2e%2Four-container/a", "invalid_request"],
  ["az://other/..%5Cour-container/a", "invalid_request"],
  ["s3://other/", "invalid_request"],
  ["s3://other/100%", "invalid_request"],
  ["ftp://other/a", "invalid_request"],
  ["s3://other/no-credentials-are-set", "provider_failed"],
])("%s is %s", async (uri, code) => {
  const settings = { bucket: "our-bucket", container: "our-container", env: {} };
  await expect(openBucketUri(uri, settings)).rejects.toMatchObject({ code });
});
