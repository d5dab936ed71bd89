import { expect, test } from "vitest";
import { pdfText, zipEntry } from "@/test/support/documents";
import { addPerson } from "@/test/support/people";
import { scratchFiles } from "@/test/support/scratch-files";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const scratch = scratchFiles();

test("a citation becomes a footnote, unless it names a file that the writer cannot see", async () => {
  const ada = await addPerson(server);
  const lease = await ada.upload("lease_2024.txt", "Terms");
  const hidden = await (await addPerson(server)).upload("secret.txt", "Terms");
  const body =
    `The fee is [4350 euros](artifact:${lease.id}#page=85). It is due in May [lease_2024.txt](artifact:${lease.id}#passage). ` +
    `See [the memo](artifact:${hidden.id}#page=2).`;
  async function write(format) {
    const { artifacts, notes } = await ada.tool("generate_document", { title: "Fees", body, format, markdown: true });
    expect(notes).toEqual([expect.stringMatching(/^1 of the cited files/)]);
    expect(artifacts[0].derivedFrom).toEqual([lease.id]);
    return scratch(await ada.download(artifacts[0].id));
  }
  const docx = await write("docx");
  expect(zipEntry(docx, "word/footnotes.xml").match(/(?<=>)lease[^<]*/g)).toEqual([
    "lease_2024.txt, p. 85",
    "lease_2024.txt",
  ]);
  expect(zipEntry(docx, "word/document.xml")).not.toMatch(/lease|secret|artifact:/);
  const text = pdfText(await write("pdf"));
  expect(text).toMatch(/4350 euros\W*1.*the memo.*lease_2024\.txt, p\. 85/s);
  expect(text).not.toContain("secret");
});
