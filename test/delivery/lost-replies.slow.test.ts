import { expect, test } from "vitest";
import { PHONE, settled } from "../support/channels/sender.ts";
import { useChannels } from "../support/channels/use-channels.ts";

const { fakes, person } = useChannels();

const journeys = [
  {
    tool: "whatsapp_business__send_image",
    input: (artifactId) => ({ to: PHONE, artifactId }),
    fake: "meta",
    posts: "messages",
    unknownAt: ["messages"],
  },
  {
    tool: "facebook__publish_photo",
    input: (artifactId) => ({ message: "Hi", artifactId }),
    fake: "meta",
    posts: "facebookPosts",
    unknownAt: ["photos"],
  },
  {
    tool: "instagram__publish_image",
    input: (artifactId) => ({ artifactId }),
    fake: "meta",
    posts: "instagramPosts",
    // The container tells whether it was published.
    unknownAt: [],
  },
  {
    tool: "x_twitter__post_tweet",
    input: (artifactId) => ({ text: crypto.randomUUID(), mediaArtifactIds: [artifactId], altTexts: ["Red"] }),
    fake: "x",
    posts: "posts",
    unknownAt: ["tweets"],
  },
  {
    tool: "pipedream__run_action",
    input: (artifactId) => ({ action: "mailer-send", props: { file: { artifactId } } }),
    fake: "pipedream",
    posts: "runs",
    unknownAt: ["run"],
  },
];

test.each(journeys)("$tool goes out exactly once, whichever call's reply is lost", async (journey) => {
  const { tool, input, posts, unknownAt } = journey;
  const fake = fakes[journey.fake];
  const ada = await person(tool.split("__")[0]);
  const { id } = await ada.uploadPicture();

  async function deliver(lostCall) {
    const action = await ada.ask(tool, input(id));
    const [callsBefore, postsBefore] = [fake.calls().length, fake[posts].length];
    let position = 0;
    if (lostCall !== undefined) fake.loseNextReply({ test: () => position++ === lostCall });
    await ada.approve(action);
    const { status } = await settled(ada, action);
    expect(fake[posts]).toHaveLength(postsBefore + 1);
    return { status, calls: fake.calls().slice(callsBefore) };
  }

  const steps = (await deliver()).calls.map(({ line }) => line.split("/").at(-1));
  const outcomes = [];
  for (const [position, step] of steps.entries()) outcomes.push([step, (await deliver(position)).status]);
  expect(outcomes).toEqual(steps.map((step) => [step, unknownAt.includes(step) ? "unknown" : "sent"]));
});
