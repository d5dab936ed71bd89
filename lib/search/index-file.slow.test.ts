import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { beginChat } from "@/test/support/chat";
import { documentFixture } from "@/test/support/inspect-files";
import { makePdf } from "@/test/support/make-pdf";
import { addPerson, addProject } from "@/test/support/people";
import { scratchFiles } from "@/test/support/scratch-files";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const scratch = scratchFiles();
const patiently = { timeout: 60_000, interval: 300 };

/** Ada's new project, and a search in its chat as a viewer of it would get it. */
async function beginProject() {
  const [ada, bob] = [await addPerson(server), await addPerson(server)];
  const projectId = await addProject(ada, [bob, "viewer"]);
  const { id: conversationId } = await beginChat(ada, { projectId });
  const search = (query) => bob.tool("search_artifacts", { query }, { conversationId });
  const placesOf = async (query) => (await search(query)).passages.map(({ fileName, page }) => [fileName, page]);
  return { ada, search, placesOf, add: (name, content) => ada.upload(name, content, { projectId }) };
}

async function pictureOf(line) {
  const outputPath = scratch();
  await server.services.workers.run("drawPdfPage", {
    path: scratch(makePdf([[line]])),
    page: 1,
    width: 1190,
    outputPath,
  });
  return sharp(readFileSync(outputPath)).extract({ left: 0, top: 0, width: 1190, height: 400 });
}

test("scans, pictures and slides are found, with their pages", async () => {
  const { add, search, placesOf } = await beginProject();
  await add("scan.pdf", documentFixture("mixed-scan.pdf"));
  await add("deck.pptx", documentFixture("deck.pptx"));
  await add("fax.tif", await (await pictureOf("The bearing must be replaced")).tiff().toBuffer());
  await add("sign.jpg", await (await pictureOf("Maximum load 480 tonnes")).jpeg().toBuffer());
  await add("blank.png", await (await pictureOf("")).png().toBuffer());
  expect((await search("tonnes")).notSearched).toContainEqual(
    expect.objectContaining({ fileName: "sign.jpg", reason: expect.stringContaining("not yet read") }),
  );
  await expect
    .poll(() => search("x"), patiently)
    .toEqual({
      passages: [],
      notSearched: [expect.objectContaining({ fileName: "blank.png", reason: "It has no text." })],
    });
  expect(await placesOf("penalty")).toEqual([["scan.pdf", 2]]);
  expect(await placesOf("cracked piers")).toEqual([["deck.pptx", 2]]);
  expect(await placesOf("bearing")).toEqual([["fax.tif", 1]]);
  expect(await placesOf("480 tonnes")).toEqual([["sign.jpg", undefined]]);
  // What Vitrine notes in a file's text is not the file's own.
  expect(await placesOf("OCR")).toEqual([]);
});

test("among 30 contracts, a clause on page 85 is found, and those still to be read are named meanwhile", async () => {
  const { ada, add, search, placesOf } = await beginProject();
  const contract = (number) =>
    makePdf(
      Array.from({ length: 90 }, (_, index) => [
        `Contract ${number}, clause ${index + 1}. A service fee is due monthly.`,
        index === 84 && number === 17 ? "The termination fee is 4350 euros." : "On termination the keys go back.",
      ]),
    );
  await ada.upload("elsewhere.pdf", contract(17));
  const held = Promise.withResolvers();
  const { workers } = server.services;
  const run = workers.run.bind(workers);
  const slowed = vi.spyOn(workers, "run").mockImplementation((...task) => held.promise.then(() => run(...task)));
  for (let number = 1; number <= 30; number++) await add(`contract-${number}.pdf`, contract(number));
  const early = await search("termination fee");
  held.resolve();
  slowed.mockRestore();
  expect(early).toMatchObject({ passages: [], notes: [expect.stringMatching(/^30 of the files/)] });
  expect(early.notSearched.map(({ reason }) => reason)).toEqual(Array(30).fill(expect.stringMatching(/not been read/)));

  await expect.poll(async () => (await search("x")).notSearched, patiently).toEqual([]);
  expect((await placesOf("What is the termination fee?"))[0]).toEqual(["contract-17.pdf", 85]);
  expect(await placesOf('"termination fee"')).toEqual([["contract-17.pdf", 85]]);
  const { artifacts } = await ada.get("/api/artifacts?q=termination+fee");
  expect(artifacts.find(({ fileName }) => fileName === "contract-17.pdf").passage.page).toBe(85);
});
