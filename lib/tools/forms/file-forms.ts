import type { ToolForm } from "@/lib/contract/tool-form";
import { textFormats } from "./formats-of-views";

const paged = { format: ["pdf", "docx"] };

export const documentForm: ToolForm = {
  summary: "Writes a PDF, a Word document, PowerPoint slides or a text file.",
  fields: {
    title: {},
    format: { options: { pdf: "PDF", docx: "Word (.docx)", pptx: "PowerPoint slides (.pptx)", txt: "Text (.txt)" } },
    body: {
      hint: 'Leave a blank line between paragraphs. For slides, each "# Heading" starts one, and a paragraph that starts with "Notes:" is for the speaker.',
    },
    markdown: { label: "Read it as Markdown", hint: "# headings, **bold**, lists and tables.", when: paged },
    tableOfContents: { label: "Add a table of contents", when: { ...paged, markdown: [true] }, folded: true },
    math: { label: "Set formulas", hint: "TeX between dollar signs, such as $x^2$.", folded: true },
    paper: { options: { a4: "A4", letter: "US Letter" }, when: paged, folded: true },
    figureLabel: { label: "Word for figures", placeholder: "Figure", folded: true },
    fileName: { placeholder: "The title", folded: true },
  },
};

export const zipForm: ToolForm = {
  summary: "Packs files into one ZIP archive.",
  fields: {
    fileName: {},
    artifactIds: {},
    files: { folded: true, fields: { fileName: { placeholder: "docs/readme.txt" }, text: {} } },
  },
};

export const createForm: ToolForm = {
  summary: "Saves text as a file: notes, code, a diagram, a web page or data.",
  fields: {
    fileName: { placeholder: "notes.md", hint: "Its ending decides how it is shown." },
    text: { way: "Text", control: "code", required: true },
    json: { way: "JSON", required: true },
    description: { folded: true },
    contentType: { label: "Media type", placeholder: "By the name's ending", folded: true },
    replaces: { label: "Save as the next version of", accepts: [...textFormats, "unknown"], folded: true },
  },
};

export const editForm: ToolForm = {
  summary: "Replaces passages in a text or Word file, and saves its next version with the formatting kept.",
  fields: {
    artifactId: { accepts: [...textFormats, "docx", "ifc", "unknown"] },
    edits: {
      label: "Changes",
      fields: {
        find: { control: "text", hint: "Enough of the passage to tell it from any other." },
        replace: { label: "Replace with", control: "text", start: "", hint: "Leave it empty to delete the passage." },
        all: { label: "Replace it everywhere" },
      },
    },
  },
};

export const extractForm: ToolForm = {
  summary: "Unpacks a ZIP archive, or some of what it holds.",
  fields: {
    artifactId: { label: "Archive", accepts: ["zip"] },
    paths: { label: "Only these", choices: "entries", hint: "Choose none to unpack everything." },
  },
};

export const fetchForm: ToolForm = {
  summary: "Saves the page or file at a web address.",
  fields: { url: { placeholder: "https://example.com/report.pdf" } },
};

export const pythonForm: ToolForm = {
  summary: "Runs Python on your files, with no network.",
  fields: {
    code: {
      control: "code",
      hint: "What it writes to outputs/ is saved. It has pandas, NumPy, SciPy, matplotlib, openpyxl, python-docx, python-pptx, pypdf and Pillow.",
    },
    artifactIds: { hint: "The code finds them in inputs/, under their names." },
  },
};

export const joinForm: ToolForm = {
  summary: "Joins the pieces of a split Exodus result into one file.",
  fields: { artifactIds: { accepts: ["exodus"], hint: "All of them, such as out.e.4.0 to out.e.4.3." } },
};

const scope = {
  label: "Look in",
  options: { conversation: "This conversation", project: "This project", library: "My whole library" },
};

export const searchForm: ToolForm = {
  summary: "Finds passages inside your files, with their pages.",
  fields: {
    query: { label: "Search for", hint: 'Put an "exact phrase" in quotes.' },
    scope: { ...scope, placeholder: "This chat and its project" },
    limit: { label: "Show at most", folded: true },
  },
};

export const listForm: ToolForm = {
  summary: "Lists your files, newest first.",
  fields: {
    q: { hint: "Words of a name, a tag or the text. Leave it empty for all files." },
    scope: { ...scope, start: "conversation" },
    cursor: { control: "hidden" },
  },
};
