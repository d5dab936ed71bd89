import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { artifactTexts, staleTexts } from "@/db/schema/artifacts";
import { queueStaleTexts } from "@/lib/artifacts/index-text";
import { uploadToRead } from "@/test/support/inspect-files";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();

test("a file that an earlier reader indexed is indexed again", async () => {
  const { db } = server.services;
  const { id } = await uploadToRead(server, "header-comment.docx");
  const isFound = async () => JSON.stringify(await server.admin.get("/api/artifacts?q=superseded")).includes(id);
  await expect.poll(isFound, { timeout: 20_000 }).toBe(true);

  await db.update(artifactTexts).set({ content: "The beam is adequate." }).where(eq(artifactTexts.artifactId, id));
  await db.insert(staleTexts).values({ artifactId: id });
  expect(await isFound()).toBe(false);
  await queueStaleTexts(server.services);
  await expect.poll(isFound, { timeout: 20_000 }).toBe(true);
  expect(await db.$count(staleTexts)).toBe(0);
});
