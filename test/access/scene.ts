import { readFile } from "node:fs/promises";
import { eq } from "drizzle-orm";
import { renditions } from "@/db/schema/artifacts";
import { startSession } from "@/lib/auth/session-store";
import { mp4, picture } from "../support/channels/media.ts";
import { makeIfc } from "../support/make-ifc.ts";
import { makeMail } from "../support/make-mail.ts";
import { documentParts, makeZip, paragraph } from "../support/make-office.ts";
import { makePdf } from "../support/make-pdf.ts";
import { meshFixture } from "../support/mesh-fixtures.ts";
import { addPerson, addProject } from "../support/people.ts";

/** In the names of the files and the conversation, and so never in a refusal of someone who may not see it. */
export const SECRET = "confidential";

const contents = {
  csv: () => "x,y\n1,2\n3,4\n",
  txt: () => "The abutment",
  png: () => picture(400, 1200).png().toBuffer(),
  mp4: () => mp4(),
  mp3: () => "ID3 a recording",
  pdf: () => makePdf([["Minutes"]]),
  docx: () => makeZip(documentParts(paragraph("Minutes"))),
  eml: async () => makeMail("Minutes", { "a.png": await picture(8, 8).png().toBuffer() }),
  zip: () => makeZip({ "a.txt": "a" }),
  ifc: () => makeIfc(),
  exo: () => readFile(meshFixture("cubes-cdf1.exo").path),
};

/** Things that `owner` has made in one project, where they are an editor. Each is made when first asked for. */
export function createScene({ server, fakes, people, siteUrl }) {
  const { owner, projectOwner, editor, viewer, removed } = people;
  const made = new Map();
  const once = (name, make) => made.get(name) ?? made.set(name, make()).get(name);
  const idOf = async (creation) => (await creation).id;
  const lazily = (name, make) => () => once(name, make);

  const project = lazily("project", async () => {
    const members = [owner, editor, removed].map((person) => [person, "editor"]);
    const id = await addProject(projectOwner, ...members, [viewer, "viewer"]);
    await projectOwner.delete(`/api/projects/${id}/members/${removed.id}`);
    return id;
  });
  const conversation = lazily("conversation", async () =>
    idOf(owner.post("/api/conversations", { title: SECRET, projectId: await project() })),
  );
  const inConversation = async () => ({ conversationId: await conversation() });

  async function makeFile(type) {
    if (type !== "chart")
      return idOf(owner.upload(`${SECRET}.${type}`, await contents[type](), await inConversation()));
    const input = { type: "bar", format: "svg", artifactId: await file() };
    return (await owner.tool("generate_chart", input, await inConversation())).artifacts[0].id;
  }
  const file = (type = "csv") => once(type, () => makeFile(type));
  const share = (type = "csv") =>
    once(`share ${type}`, async () => owner.post(`/api/artifacts/${await file(type)}/shares`));
  const connect = (person, service, more) =>
    idOf(person.post("/api/connections", { service, name: "Acme", settings: fakes.settings[service], ...more }));
  const connection = (service) =>
    once(service, async () => connect(owner, service, { grants: [{ projectId: await project() }] }));
  const action = lazily("action", async () => {
    const input = { artifactId: await file("png"), connectionId: await connection("instagram") };
    return (await owner.tool("instagram__publish_image", input, await inConversation())).action.id;
  });

  return {
    project,
    conversation,
    file,
    share,
    /** One of `owner`'s that is granted to the project. */
    connection,
    /** A delivery of `owner`'s, which they approve, and which is shown in the conversation. */
    action,
    siteUrl,
    ownConnection: (person, service) => once(`${service} ${person.id}`, () => connect(person, service)),
    ownConversation: (person) => once(`conversation ${person.id}`, () => idOf(person.post("/api/conversations"))),
    reply: lazily("reply", async () => idOf(owner.say(await conversation(), "Hello"))),
    sharedConversation: lazily("shared conversation", async () => {
      await owner.request(`/api/conversations/${await conversation()}/share`, { method: "PUT" });
      return conversation();
    }),
    key: lazily("key", () => idOf(owner.post("/api/keys", { name: SECRET }))),
    session: lazily("session", () => startSession(server.services, owner.id, { userAgent: SECRET, address: "" })),
    outsider: lazily("outsider", () => addPerson(server)),
    member: lazily("member", async () => {
      const { id, email } = await addPerson(server);
      await projectOwner.post(`/api/projects/${await project()}/members`, { email });
      return id;
    }),
    pinned: lazily("pinned", async () =>
      idOf(owner.patch(`/api/artifacts/${await makeFile("csv")}`, { pinned: true })),
    ),
    expiring: lazily("expiring", async () =>
      idOf(owner.patch(`/api/artifacts/${await makeFile("csv")}`, { expiresAt: new Date(Date.now() + 86_400_000) })),
    ),
    binned: lazily("binned", async () => {
      const id = await makeFile("csv");
      await owner.delete(`/api/artifacts/${id}`);
      return id;
    }),
    fittedCopy: lazily("fitted", async () => {
      await action();
      const rows = await server.services.db
        .select()
        .from(renditions)
        .where(eq(renditions.artifactId, await file("png")));
      return rows.find(({ name }) => name.startsWith("fitted-")).name;
    }),
    upload: lazily("upload", async () => {
      const headers = { "tus-resumable": "1.0.0", "upload-length": "10", "upload-metadata": "filename YQ==" };
      return (await owner.request("/api/uploads", { method: "POST", headers })).headers
        .get("location")
        .split("/")
        .pop();
    }),
  };
}
