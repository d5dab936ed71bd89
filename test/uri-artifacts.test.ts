import { readFile } from "node:fs/promises";
import { afterAll, expect, test } from "vitest";
import { decodePacket } from "@/lib/formats/mesh/packet";
import { picture } from "./support/channels/media.ts";
import { asSender, PHONE } from "./support/channels/sender.ts";
import { useChannels } from "./support/channels/use-channels.ts";
import { stretchedCube, writeExodusCube } from "./support/make-exodus.ts";
import { makeIfc } from "./support/make-ifc.ts";
import { readView } from "./support/read-view.ts";
import { scratchFiles } from "./support/scratch-files.ts";
import { startAzurite } from "./support/storage/azurite.ts";

// The resolver under the rest of the product, with files in someone else's container.
const azurite = await startAzurite();
const { containerClient } = await azurite.service.createContainer("results");
const { server, fakes } = useChannels({ AZURE_STORAGE_CONNECTION_STRING: azurite.env.AZURE_STORAGE_CONNECTION_STRING });
const scratch = scratchFiles();
afterAll(() => azurite.stop());

const put = (name, content) => containerClient.getBlockBlobClient(name).uploadData(Buffer.from(content));

async function register(name, content) {
  await put(name, content);
  const { id } = await server.admin.post("/api/conversations");
  return (await server.admin.post(`/api/conversations/${id}/artifacts`, { uri: `az://results/${name}` })).artifact_id;
}

test("the mesh viewer reads a URI body", async () => {
  const path = scratch();
  await writeExodusCube(path, stretchedCube);
  const view = await readView(server.admin, await register("cube.e", await readFile(path)), "mesh");
  expect(decodePacket(await view.arrayBuffer()).summary).toMatchObject({ nodes: 27, elements: 8 });
});

test("the IFC viewer reads a URI body", async () => {
  const view = await readView(server.admin, await register("block.ifc", makeIfc()), "ifc-outline");
  expect((await view.json()).summary.products).toBe(11);
});

test("a URI body is delivered as it was when approval was asked for", async () => {
  const bytes = await picture().png().toBuffer();
  const sender = asSender(server.admin, fakes);
  await sender.connect("whatsapp_business");
  const artifactId = await register("logo.png", bytes);
  const action = await sender.ask("whatsapp_business__send_image", { to: PHONE, artifactId });
  await put("logo.png", "something else");
  expect((await sender.approved(action)).status).toBe("sent");
  expect(Buffer.from(fakes.meta.messages[0].bytes).equals(bytes)).toBe(true);
});
