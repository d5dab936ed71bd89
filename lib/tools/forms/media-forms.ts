import type { ToolForm } from "@/lib/contract/tool-form";
import { formatsOfViews } from "./formats-of-views";

const pictures = formatsOfViews("image");
const sizeHint = "Width and height, such as 1536x1024. Each model takes only some sizes.";

export const imageForm: ToolForm = {
  fields: {
    prompt: { hint: "What the picture shows, and in which style." },
    size: { hint: sizeHint },
    n: {},
  },
};

export const editImageForm: ToolForm = {
  fields: {
    artifactIds: { accepts: pictures, hint: "Choose the image to change first, then any that it should draw on." },
    prompt: { hint: "What to change, and what to keep." },
    size: { hint: sizeHint, folded: true },
  },
};

export const audioForm: ToolForm = {
  fields: {
    text: { hint: "It is spoken word for word." },
    instructions: { label: "How it is said", placeholder: "Calmly, and not too fast", folded: true },
    voice: { hint: "The name of one of your provider's voices.", folded: true },
  },
};

export const videoForm: ToolForm = {
  summary: "Makes a short video, which takes a few minutes.",
  fields: {
    prompt: { hint: "What happens, how the camera moves, and what is heard." },
    aspectRatio: { label: "Shape", options: { "16:9": "Wide (16:9)", "9:16": "Upright (9:16)" } },
    artifactId: { accepts: pictures, hint: "An image that the video starts from." },
    seconds: { label: "Length in seconds", folded: true },
  },
};

export const transcribeForm: ToolForm = {
  fields: { artifactId: { label: "Recording", accepts: ["audio", "video"] } },
};
