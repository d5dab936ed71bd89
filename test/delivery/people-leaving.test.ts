import { describe, expect, test } from "vitest";
import { useChannels } from "../support/channels/use-channels.ts";
import { addProject } from "../support/people.ts";

const { server, person } = useChannels();
const denial = (reason) => ({ status: "denied", error: { message: expect.stringMatching(reason) } });

describe.each([
  ["deleted", ({ id }) => server.admin.delete(`/api/admin/users/${id}?deleteFiles=true`)],
  ["disabled", ({ id }) => server.admin.patch(`/api/admin/users/${id}`, { disabled: true })],
])("when an account is %s", (_, close) => {
  test("requests through its connections are denied with the reason", async () => {
    const grace = await person();
    const ada = await person("whatsapp_business", { grants: [{ email: grace.email }] });
    const request = await grace.askToSendPicture();
    await close(ada);
    expect(await grace.read(request)).toMatchObject(denial(/connection's owner/));
  });

  test("requests wait for the other approvers, and are denied when there is none", async () => {
    const [grace, lin] = [await person(), await person()];
    const ada = await person("whatsapp_business", { approvers: [grace.email, lin.email] });
    const request = await ada.askToSendPicture();
    await close(grace);
    expect((await ada.read(request)).status).toBe("awaiting_approval");
    await close(lin);
    expect(await ada.read(request)).toMatchObject(denial(/only approver/));
    await expect(ada.askToSendPicture()).rejects.toThrow(/Add an approver/);
  });
});

test("a connection's grant to a project goes when its owner leaves, and does not come back with them", async () => {
  const [ada, grace] = [await person(), await person()];
  const projectId = await addProject(grace, [ada, "editor"]);
  await ada.connect("whatsapp_business", { grants: [{ projectId }] });
  const request = await grace.askToSendPicture();
  await grace.delete(`/api/projects/${projectId}/members/${ada.id}`);
  await grace.post(`/api/projects/${projectId}/members`, { email: ada.email, role: "editor" });
  expect((await grace.get("/api/connections")).connections).toEqual([]);
  expect((await ada.approved(request)).status).toBe("denied");
});
