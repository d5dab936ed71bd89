const SEARCHING = "Represent this sentence for searching relevant passages: ";

/** Open models that were trained with a prefix before each text. Ollama and llama.cpp leave it to the caller. */
const PREFIXES = [
  { name: /\be5-(small|base|large)\b(?!-instruct)/i, query: "query: ", document: "passage: " },
  { name: /nomic-embed-text/i, query: "search_query: ", document: "search_document: " },
  { name: /embeddinggemma/i, query: "task: search result | query: ", document: "title: none | text: " },
  { name: /mxbai-embed-large|\bbge-(small|base|large)-en/i, query: SEARCHING, document: "" },
];

export const prefixesOf = (model: string) =>
  PREFIXES.find(({ name }) => name.test(model)) ?? { query: "", document: "" };

/** Names what made a stored vector. Only vectors of one name can be compared. */
export const vectorKindOf = (model: string) => `${model} ${prefixesOf(model).document}`.trim();
