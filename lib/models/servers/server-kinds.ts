import { llamaCpp } from "./llama-cpp";
import { lmStudio } from "./lm-studio";
import { ollama } from "./ollama";
import type { ServerKind } from "./server-kind";

/** Its list of models already holds their windows. */
const vllm: ServerKind = {
  name: "vLLM",
  recognises: (owner) => owner === "vllm",
  windowAdvice: "Start vLLM with --max-model-len 16384 or more.",
};

/** Ollama is last, because it takes a request to recognise it. */
export const serverKinds = [llamaCpp, lmStudio, vllm, ollama];
