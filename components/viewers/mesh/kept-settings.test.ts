import { expect, test } from "vitest";
import { buildSurface } from "@/lib/formats/mesh/build-surface";
import { chooseFirstStep } from "@/lib/formats/mesh/choose-first-step";
import { openModel } from "@/lib/formats/mesh/model";
import { initialSettings } from "@/lib/formats/mesh/settings";
import { stretchedCube, writeExodusCube } from "@/test/support/make-exodus";
import { scratchFiles } from "@/test/support/scratch-files";
import { decodeSettings, encodeSettings } from "./kept-settings";

const faces = buildSurface(
  await openModel({ path: writeExodusCube(scratchFiles()(), stretchedCube), fileName: "a.e" }),
);
const surface = { ...faces, firstStep: chooseFirstStep(faces) };
const first = initialSettings(surface);

test("the first view needs no parameters, and any other comes back from them", () => {
  expect(encodeSettings(surface, first)).toEqual({});
  const changed = {
    variable: undefined,
    step: 0,
    colorMap: "Inferno",
    range: { min: -1e-9, max: 2 },
    deform: undefined,
    scale: 0,
    shown: new Set([1, 2]),
    edges: false,
    clip: { axis: 1, position: -0.75, flipped: true },
    line: { from: [0, 0, 0], to: [1, 0.5, 1] },
    comparison: { otherId: crypto.randomUUID(), mode: "difference" },
  };
  expect(decodeSettings(surface, encodeSettings(surface, changed))).toEqual(changed);
});

test("parameters that do not fit the file are ignored", () => {
  const view = {
    variable: "energy",
    step: "9",
    colors: "constructor",
    range: "1,",
    clip: "w1",
    line: "1,2",
    compare: "../x",
  };
  expect(decodeSettings(surface, view)).toEqual(first);
  expect(decodeSettings(surface, { shown: "1-99999999999999" }).shown).toEqual(new Set([1, 2]));
});
