import { createArtifact } from "./create-artifact";
import type { Tool, ToolSource } from "./define-tool";
import { deliveryTools } from "./delivery-tools";
import { editArtifact } from "./edit-artifact";
import { editImage } from "./edit-image";
import { extractArchive } from "./extract-archive";
import { fetchUrl } from "./fetch-url";
import { generateAudio } from "./generate-audio";
import { generateChart } from "./generate-chart";
import { generateDocument } from "./generate-document";
import { generateImage } from "./generate-image";
import { generateSpreadsheet } from "./generate-spreadsheet";
import { generateVideo } from "./generate-video";
import { generateZip } from "./generate-zip";
import { inspectArtifact } from "./inspect/inspect-artifact";
import { joinResults } from "./join-results";
import { listArtifactsTool } from "./list-artifacts";
import { outsideTools } from "./outside/outside-tools";
import { queryData } from "./query-data";
import { renderView } from "./render-view";
import { runPython } from "./run-python";
import { searchArtifacts } from "./search-artifacts";
import { transcribeAudio } from "./transcribe-audio";

/** A line here offers a tool to the model, at /api/tools, over MCP and as a slash command. */
export const builtInTools: Tool[] = [
  generateImage,
  editImage,
  generateAudio,
  generateVideo,
  generateDocument,
  generateSpreadsheet,
  generateChart,
  generateZip,
  createArtifact,
  editArtifact,
  extractArchive,
  fetchUrl,
  transcribeAudio,
  runPython,
  listArtifactsTool,
  searchArtifacts,
  inspectArtifact,
  queryData,
  renderView,
  joinResults,
];

export const toolSources: ToolSource[] = [deliveryTools, outsideTools];
