import { createHash } from "node:crypto";
import type { Artifact, Part } from "@a2a-js/sdk";
import { AppError } from "../../errors";
import { type ReturnedPart, toReturnedParts } from "./returned-part";

const MAX_HELD_BYTES = 128 * 1024 * 1024;
const MAX_ARTIFACTS = 500;

/** A fingerprint for each A2A artifact that was handed over, by its id. */
type Fingerprints = Record<string, string>;

type Assembly = {
  artifact: Artifact;
  /** Each group becomes one of our artifacts: a part, and the chunks that continue it. */
  groups: Part[][];
  sizeBytes: number;
  chunked: boolean;
  finished: boolean;
  /** Chunks may have passed while the stream was down. */
  gap: boolean;
};

/** Joins chunks, and hands each artifact over once, however often events and snapshots repeat it. */
export function createArtifactAssembler(earlier: Fingerprints = {}) {
  const handedOver = new Map(Object.entries(earlier));
  const assemblies = new Map<string, Assembly>();
  let dropped = false;

  function hold(assembly: Assembly) {
    assemblies.set(assembly.artifact.artifactId, assembly);
    const heldBytes = [...assemblies.values()].reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
    if (heldBytes <= MAX_HELD_BYTES && assemblies.size <= MAX_ARTIFACTS) return;
    assemblies.delete(assembly.artifact.artifactId);
    const limits = `${MAX_ARTIFACTS} artifacts or ${MAX_HELD_BYTES / 2 ** 20} MiB inline`;
    throw new AppError("limit_exceeded", `it returned more than ${limits}. It should upload large files.`);
  }

  function release({ artifact, groups }: Assembly, incomplete = false): ReturnedPart[] {
    const fingerprint = fingerprintOf(groups.flat());
    if (handedOver.get(artifact.artifactId) === fingerprint) return [];
    handedOver.set(artifact.artifactId, fingerprint);
    const parts = toReturnedParts(artifact, groups.flatMap(join));
    if (!incomplete) return parts;
    const description = "Incomplete: the agent stopped before it had sent all of this.";
    return parts.map((part) => ({ ...part, description, tags: [...part.tags, "incomplete"] }));
  }

  return {
    /** An artifact event. Until its last chunk or the end of the task, more may follow. */
    update(artifact: Artifact, { append, lastChunk }: { append: boolean; lastChunk: boolean }): ReturnedPart[] {
      const previous = append ? assemblies.get(artifact.artifactId) : undefined;
      const groups = previous?.groups ?? [];
      for (const part of artifact.parts) addPart(groups, part, append);
      const assembly = {
        artifact: previous ? mergeDetails(previous.artifact, artifact) : artifact,
        groups,
        sizeBytes: (previous?.sizeBytes ?? 0) + sizeOf(artifact.parts),
        chunked: append,
        finished: lastChunk,
        gap: append && (previous?.gap ?? dropped),
      };
      hold(assembly);
      return lastChunk && !assembly.gap ? release(assembly) : [];
    },

    /** An artifact as the task holds it now. Servers keep chunks as a list of parts, which looks like whole parts. */
    snapshot(artifact: Artifact) {
      const previous = assemblies.get(artifact.artifactId);
      const chunked = previous?.chunked === true || (dropped && !previous?.finished && artifact.parts.length > 1);
      const groups: Part[][] = [];
      for (const part of artifact.parts) addPart(groups, part, chunked || followsNamedFile(groups, part));
      const finished = previous?.finished ?? false;
      if (groups.length > 0)
        hold({ artifact, groups, sizeBytes: sizeOf(artifact.parts), chunked, finished, gap: false });
    },

    streamDropped() {
      dropped = true;
      for (const assembly of assemblies.values()) assembly.gap = !assembly.finished;
    },

    /** All that is still held. `cutShort` says that the task did not reach its end. */
    flush(cutShort: boolean): ReturnedPart[] {
      const isIncomplete = ({ chunked, gap, finished }: Assembly) => chunked && (gap || (cutShort && !finished));
      return [...assemblies.values()].flatMap((assembly) => release(assembly, isIncomplete(assembly)));
    },

    /** What is held only because more might have followed, and shows no sign of being cut. */
    flushWhole: () => [...assemblies.values()].flatMap((assembly) => (assembly.chunked ? [] : release(assembly))),

    fingerprints: (): Fingerprints => Object.fromEntries(handedOver),
  };
}

function addPart(groups: Part[][], part: Part, mayContinue: boolean) {
  const group = groups.at(-1);
  const kind = part.content?.$case;
  const continues =
    mayContinue &&
    (kind === "text" || kind === "raw") &&
    group?.[0]?.content?.$case === kind &&
    (!part.filename || part.filename === group[0].filename);
  if (continues) group.push(part);
  else groups.push([part]);
}

function followsNamedFile(groups: Part[][], part: Part) {
  return part.content?.$case === "raw" && Boolean(groups.at(-1)?.[0]?.filename);
}

function join(group: Part[]): Part[] {
  const [first] = group;
  if (!first || group.length === 1) return group;
  if (first.content?.$case === "text") {
    return [{ ...first, content: { $case: "text", value: group.map(contentOf).join("") } }];
  }
  const value = Buffer.concat(group.map((part) => Buffer.from(contentOf(part))));
  return [{ ...first, content: { $case: "raw", value } }];
}

function mergeDetails(first: Artifact, later: Artifact): Artifact {
  return {
    ...first,
    name: first.name || later.name,
    description: first.description || later.description,
    metadata: { ...first.metadata, ...later.metadata },
  };
}

export function contentOf({ content }: Part): string | Buffer {
  return content?.$case === "data" ? JSON.stringify(content.value ?? null) : (content?.value ?? "");
}

const sizeOf = (parts: Part[]) => parts.reduce((sum, part) => sum + contentOf(part).length, 0);

/** The same wherever the chunks were cut. */
function fingerprintOf(parts: Part[]) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(contentOf(part));
  return hash.digest("hex");
}
