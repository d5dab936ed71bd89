import { expect, test } from "vitest";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { scratchFiles } from "@/test/support/scratch-files";
import { contentsOf, splitExodus, stepsOf } from "@/test/support/split-exodus";
import { joinResults } from "./join-results";
import { readExodus } from "./read-exodus";

const scratch = scratchFiles();

test.skipIf(!hasSamples).each(samples("exodus/"))(
  "%s, split in three and joined, equals the original",
  async (name) => {
    const file = await readExodus(samplePath(name));
    const original = stepsOf(file, Math.max(0, file.times.length - 3));
    const outputPath = scratch();
    await joinResults({ files: splitExodus(original, 3, scratch), outputPath }, { reportProgress() {} });
    const difference = contentsOf(await readExodus(outputPath)).symmetricDifference(contentsOf(original));
    expect([...difference].slice(0, 3)).toEqual([]);
  },
);
