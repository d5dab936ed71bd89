/** Uploads a file, opens its page, and gives the artifact and its viewer. */
export async function openFile(page, user, fileName, content) {
  const artifact = await user.upload(fileName, content);
  await page.goto(`/artifacts/${artifact.id}`);
  return { artifact, viewer: page.locator("[data-viewer]").first() };
}
