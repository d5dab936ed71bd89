import type { Artifact } from "@/lib/artifacts/artifact";
import { withoutLinks } from "@/lib/artifacts/links/link-text";
import { presentArtifacts } from "@/lib/artifacts/links/links";
import type { Principal } from "@/lib/auth/principal";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { SearchResult } from "@/lib/contract/search";
import { withoutBytes } from "@/lib/mcp-client/without-bytes";
import type { Services } from "@/lib/platform/services";
import type { ToolResult } from "./define-tool";

/** A result as it is stored and given to the model: artifacts by id and name, and no link anywhere. */
export type StoredOutput = { artifacts?: ReturnType<typeof mention>[]; [field: string]: unknown };

const mention = ({ id, fileName, contentType, sizeBytes }: Artifact) => ({ id, fileName, contentType, sizeBytes });

export const toStoredOutput = (result: ToolResult): StoredOutput =>
  withoutLinks({ ...withoutBytes(result), artifacts: result.artifacts?.map(mention) });

/** A search quotes and names files that others who read the conversation may not see. */
const isSearch = (output: StoredOutput): output is StoredOutput & SearchResult =>
  Array.isArray(output.passages) && Array.isArray(output.notSearched);

export const fileIdsOf = (output?: StoredOutput) => [
  ...(output?.artifacts?.map(({ id }) => id) ?? []),
  ...(output && isSearch(output)
    ? [...output.passages, ...output.notSearched].map(({ artifactId }) => artifactId)
    : []),
];

/** A stored result without what it says of files that are not in `visible`. */
export function withOnlyFiles(output: StoredOutput, visible: { has(id: string): boolean }): StoredOutput {
  const isVisible = ({ artifactId }: { artifactId: string }) => visible.has(artifactId);
  return {
    ...output,
    ...(output.artifacts && { artifacts: output.artifacts.filter(({ id }) => visible.has(id)) }),
    ...(isSearch(output) && {
      passages: output.passages.filter(isVisible),
      notSearched: output.notSearched.filter(isVisible),
    }),
  };
}

/** A stored result as clients get it. `presented` holds the artifacts that this reader may see. */
export function presentOutput(output: StoredOutput, presented: Map<string, ArtifactMetadata>): Record<string, unknown> {
  if (!output.artifacts) return output;
  const linked = (block: { artifactId?: string }) =>
    block.artifactId ? { ...block, url: presented.get(block.artifactId)?.url ?? "" } : block;
  return {
    ...output,
    ...(Array.isArray(output.content) && { content: output.content.map(linked) }),
    artifacts: output.artifacts.flatMap(({ id }) => presented.get(id) ?? []),
  };
}

export async function presentResult(services: Services, principal: Principal, result: ToolResult) {
  const presented = await presentArtifacts(services, principal, result.artifacts ?? []);
  const output = { ...result, artifacts: result.artifacts?.map(mention) };
  return presentOutput(output, new Map(presented.map((artifact) => [artifact.id, artifact])));
}
