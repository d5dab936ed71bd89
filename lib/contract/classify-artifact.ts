import type { ArtifactKind, ArtifactMetadata } from "./artifact";
import { exodusExtensions, extensionOf, mediaTypeOf } from "./file-names";
import { formatByName } from "./format-of";
import { formats } from "./formats";

export type Classifiable = {
  fileName: string;
  contentType: string;
  uri?: string | null;
  tags?: readonly string[] | null;
  metadata?: Record<string, unknown> | null;
  body: ArtifactMetadata["body"];
};

/** Kinds, each with the words that select it. The first row that matches wins. */
type Rules = [ArtifactKind, string[]][];

// A record, so that a new kind cannot be forgotten; the list in ./artifact would bring zod into the browser.
const kindNames: Record<ArtifactKind, ArtifactKind> = {
  ifc: "ifc",
  exodus: "exodus",
  pdf: "pdf",
  data: "data",
  report: "report",
  mermaid: "mermaid",
  file: "file",
  reference: "reference",
  visualization: "visualization",
  unknown: "unknown",
};

const formatExtensions: Rules = [
  ["ifc", ["ifc"]],
  ["exodus", exodusExtensions],
  ["pdf", ["pdf"]],
];

const tagRules: Rules = [
  ["ifc", ["ifc"]],
  ["exodus", ["exodus"]],
  ["pdf", ["pdf"]],
  ["data", ["data"]],
  ["report", ["report"]],
  ["mermaid", ["mermaid"]],
  ["reference", ["reference", "citation"]],
  ["visualization", ["visualization", "vtk"]],
];

const downloadExtensions: Rules = [["file", ["csv", "xlsx", "zip", "tar", "gz", "txt", "log", "inp", "i"]]];

const typeRules: Rules = [
  ["ifc", ["model/ifc", "application/ifc"]],
  ["pdf", ["application/pdf"]],
  ["data", ["application/json"]],
  ["report", ["text/markdown"]],
  ["mermaid", ["text/vnd.mermaid", "text/x-mermaid"]],
];

const KNOWN_FAMILY = /^(image|audio|video|text|font)\/.|\+(xml|json|zip)$/;
const KNOWN_APPLICATION =
  /^application\/(vnd\.(openxmlformats-|oasis\.|ms-|rar)|(x-)?(msword|rtf|xml|yaml|toml|sql|javascript|sh|ndjson|zip|gzip|tar|bzip2|xz|7z|ogg)\b)/;
const KNOWN_EXTENSION = /^(ogg|webm|pptx)$/;

/** The first step that matches wins, and letter case never matters. docs/viewers.md lists the steps. */
export function classifyArtifact(artifact: Classifiable): ArtifactKind {
  const names = [URL.parse(artifact.uri ?? "", "file:///")?.pathname ?? "", artifact.fileName];
  const extensions = names.map(extensionOf);
  const type = mediaTypeOf(artifact.contentType);
  const tags = (artifact.tags ?? []).map((tag) => tag.trim().toLowerCase());

  const kind =
    namedKind(artifact.metadata?.type) ??
    byExtension(formatExtensions, extensions) ??
    firstMatch(tagRules, tags) ??
    byExtension(downloadExtensions, extensions) ??
    firstMatch(typeRules, [type]) ??
    (type.startsWith("model/") ? "visualization" : undefined) ??
    names.map((name) => formatByName(name)?.kind).find(Boolean);
  if (kind) return kind;

  if (extensions.includes("json") || artifact.body === "json") return "data";
  if (extensions.includes("md") || artifact.body === "text") return "report";
  const isKnown =
    KNOWN_FAMILY.test(type) ||
    KNOWN_APPLICATION.test(type) ||
    extensions.some(
      (extension) => KNOWN_EXTENSION.test(extension) || formats.some((format) => format.extensions.includes(extension)),
    );
  return isKnown ? "file" : "unknown";
}

function namedKind(type: unknown): ArtifactKind | undefined {
  if (typeof type !== "string") return undefined;
  return Object.values(kindNames).find((kind) => kind === type.trim().toLowerCase());
}

function firstMatch(rules: Rules, words: string[]): ArtifactKind | undefined {
  return rules.find(([, selectors]) => selectors.some((selector) => words.includes(selector)))?.[0];
}

/** The URI's extension is asked before the file name's. */
function byExtension(rules: Rules, extensions: string[]): ArtifactKind | undefined {
  return extensions.map((extension) => firstMatch(rules, [extension])).find(Boolean);
}
