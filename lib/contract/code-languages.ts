import { extensionOf } from "./file-names";

/** highlight.js languages, each with its extensions or whole file names. `log` is ours. */
const LANGUAGES = {
  bash: "sh bash zsh",
  c: "c h",
  cmake: "cmake cmakelists.txt",
  cpp: "cc cpp cxx hh hpp hxx cu",
  csharp: "cs",
  css: "css scss less",
  diff: "diff patch",
  dockerfile: "dockerfile containerfile",
  fortran: "f f77 f90 f95 f03 for",
  go: "go",
  graphql: "graphql gql",
  ini: "ini toml cfg conf env properties i",
  java: "java",
  javascript: "js mjs cjs jsx",
  json: "json jsonl ndjson geojson ipynb",
  julia: "jl",
  kotlin: "kt kts",
  latex: "tex sty bib",
  log: "log out err",
  lua: "lua",
  makefile: "makefile mk",
  matlab: "m",
  perl: "pl pm",
  php: "php",
  powershell: "ps1",
  python: "py pyi",
  r: "r",
  ruby: "rb",
  rust: "rs",
  sql: "sql",
  swift: "swift",
  typescript: "ts mts cts tsx",
  xml: "xml xsd xsl html htm vue svelte",
  yaml: "yaml yml",
};

const PLAIN_TEXT = new Set(["txt", "text", "inp", "rst", "adoc", "srt", "vtt", "readme", "license"]);

const keysOf = (fileName: string) => [fileName.toLowerCase(), extensionOf(fileName)];

export function languageOf(fileName: string): string | undefined {
  const keys = keysOf(fileName);
  return Object.entries(LANGUAGES).find(([, names]) => names.split(" ").some((name) => keys.includes(name)))?.[0];
}

export function hasTextName(fileName: string): boolean {
  return languageOf(fileName) !== undefined || keysOf(fileName).some((key) => PLAIN_TEXT.has(key));
}
