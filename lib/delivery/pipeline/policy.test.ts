import { expect, test } from "vitest";
import { recipientDenial } from "./policy.ts";

test.each([
  ["whatsapp_business", "0044 (0)20 7946 0000", "+442079460000", true],
  ["whatsapp_business", "+44*", "+442079460000", true],
  ["whatsapp_business", "+44207946", "+442079460000", false],
  ["pipedream", "*@example.com", "Ada Lovelace <ADA@example.com>", true],
  ["pipedream", "*@example.com", "ada@example.com.example.org", false],
  ["pipedream", "*@example.com", "eve@example.org ada@example.com", false],
  ["pipedream", "*@example.com", "eve@example.org <ada@example.com>", false],
])("on %s, the entry %s allows %s: %s", (service, entry, recipient, expected) => {
  const connection = { name: "Acme", service, rules: { allowedRecipients: [entry] } };
  expect(recipientDenial(connection, [recipient]) === undefined).toBe(expected);
});
