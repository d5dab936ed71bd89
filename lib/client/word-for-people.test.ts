import { expect, test } from "vitest";
import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { wordForPeople } from "./word-for-people";

function refusal(shape, input) {
  try {
    parseInput(z.object(shape), input, "The request");
  } catch (error) {
    return error.message;
  }
}

test.each([
  [
    { assetRetentionDays: z.number().max(36_500) },
    { assetRetentionDays: 1e6 },
    "Days to keep files must be at most 36,500.",
  ],
  [
    { fileName: z.string().min(1), email: z.email() },
    { fileName: "", email: "x" },
    "File name cannot be empty. Email must be an e-mail address.",
  ],
  [{ tags: z.array(z.string().max(3)) }, { tags: ["long"] }, "Tags can have at most 3 characters."],
  [{ artifactId: z.string() }, {}, "File is needed."],
  [{ count: z.number().int().positive() }, { count: 1.5 }, "Count must be a whole number."],
  [{ count: z.number().positive() }, { count: 0 }, "Count must be more than 0."],
  [{ paper: z.enum(["a4", "letter"]) }, { paper: "b" }, "Paper must be one of a4, letter."],
  [{ body: z.string().max(1, "Split the document.") }, { body: "ab" }, "Body: Split the document."],
])("a refused value is worded for a person (%#)", (shape, input, expected) => {
  expect(wordForPeople(refusal(shape, input))).toBe(expected);
});

test("a form's own labels stand for its fields, and a file's names stay as they are", () => {
  const labels = { y: "Values", x: "Labels" };
  expect(wordForPeople("Too many series. Name fewer columns in `y`.", labels)).toBe(
    "Too many series. Name fewer columns in “Values”.",
  );
  const note = 'Rows with the same "x" were added up.';
  expect(wordForPeople(note, labels)).toBe(note);
  const missing = 'There is no column "x". The columns are "y", "z".';
  expect(wordForPeople(missing, labels)).toBe(missing);
});

test.each([
  ["Only the start was searched. Use query_data.", "Only the start was searched. Use /query_data."],
  [
    "Choose in the file's preview, or give inspect_artifact `decimal` and `dateOrder`.",
    "Choose in the file's preview.",
  ],
  ["Give `storey` for another.", "Give “Storey” for another."],
  ["Give either artifactId or imageUrl.", "Give either a file or the image's URL."],
  ["Any file can go as a share link (linkArtifactId).", "Any file can go as a share link."],
  ['"run_python" and query_data.csv are empty.', '"run_python" and query_data.csv are empty.'],
])("%s is shown as: %s", (note, expected) => {
  expect(wordForPeople(note)).toBe(expected);
});

test("advice for programs and models is left out", () => {
  expect(wordForPeople('"a.png" has no view to draw. Use inspect_artifact on it.')).toBe(
    '"a.png" has no view to draw.',
  );
  expect(wordForPeople("Sign in, or send an API key as `Authorization: Bearer <key>`.")).toBe(
    "You are signed out. Sign in to go on.",
  );
});
