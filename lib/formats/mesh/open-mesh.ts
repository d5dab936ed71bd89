import { open, readFile } from "node:fs/promises";
import { exodusExtensions, extensionOf, isExodusPiece } from "@/lib/contract/file-names";
import { readExodus } from "../exodus/read-exodus";
import { readObj } from "../surfaces/read-obj";
import { readPly } from "../surfaces/read-ply";
import { isAsciiStl, isBinaryStl, readStl } from "../surfaces/read-stl";
import { readLegacyVtk } from "../vtk/read-legacy-vtk";
import { checkCount, limits, unreadable } from "./limits";
import type { Mesh } from "./mesh";

export type MeshFile = { path: string; fileName: string };

type Reader = {
  label: string;
  extensions: string[];
  /** `text` is `head` as Latin-1. */
  recognises(text: string, head: Buffer, fileBytes: number): boolean;
  /** The format has no signature to rely on, so the extension alone may choose it. */
  isUnmarked?: boolean;
  read(path: string, fileBytes: number): Promise<Mesh>;
};

const whole = (read: (bytes: Buffer) => Mesh | Promise<Mesh>) => async (path: string, fileBytes: number) => {
  checkCount(fileBytes, limits.wholeFileBytes, "bytes");
  return read(await readFile(path));
};

const cad = (format: "step" | "iges") => async (path: string, fileBytes: number) => {
  checkCount(fileBytes, limits.cadBytes, "bytes");
  return (await import("../cad/read-cad")).readCad(await readFile(path), format);
};

const vtkExtensions = ["vtu", "vtp", "vts", "vtr", "vti"];

const readers: Reader[] = [
  {
    label: "an Exodus (netCDF) file",
    extensions: exodusExtensions,
    recognises: (text, head) => (text.startsWith("CDF") && head[3]! < 32) || text.startsWith("\x89HDF"),
    read: readExodus,
  },
  {
    label: "a VTK file",
    extensions: ["vtk", ...vtkExtensions],
    recognises: (text) => /^\W{0,8}vtk DataFile/i.test(text),
    read: whole(readLegacyVtk),
  },
  {
    label: "a VTK file",
    extensions: [...vtkExtensions, "vtk"],
    recognises: (text) => text.includes("<VTKFile"),
    read: whole(async (bytes) => (await import("../vtk/read-xml-vtk")).readXmlVtk(bytes)),
  },
  {
    label: "a GLB file",
    extensions: ["glb"],
    recognises: (text) => text.startsWith("glTF"),
    read: whole(async (bytes) => (await import("../surfaces/read-glb")).readGlb(bytes)),
  },
  {
    label: "a STEP file",
    extensions: ["step", "stp"],
    recognises: (text) => /^\W{0,8}ISO-10303-21/.test(text) && !/FILE_SCHEMA\s*\(\s*\(\s*'IFC/i.test(text),
    read: cad("step"),
  },
  {
    label: "an IGES file",
    extensions: ["iges", "igs"],
    recognises: (text) => /^.{72}S[ 0]{6}1/.test(text),
    read: cad("iges"),
  },
  { label: "a PLY file", extensions: ["ply"], recognises: (text) => /^ply\s/i.test(text), read: whole(readPly) },
  {
    label: "an STL file",
    extensions: ["stl"],
    recognises: (_text, head, fileBytes) => isBinaryStl(head, fileBytes) || isAsciiStl(head),
    isUnmarked: true,
    read: whole(readStl),
  },
  {
    label: "an OBJ file",
    extensions: ["obj"],
    recognises: (text) => /^v[ \t]+[-+.\d]/m.test(text),
    isUnmarked: true,
    read: whole(readObj),
  },
];

const otherContents: [signature: string, label: string][] = [
  ["%PDF", "a PDF"],
  ["PK\x03\x04", "a ZIP archive"],
  ["\x1f\x8b", "compressed with gzip"],
  ["\x89PNG", "a PNG image"],
  ["\xff\xd8\xff", "a JPEG image"],
  ["ISO-10303-21", "an IFC building model"],
  ["<!DOCTYPE", "a web page"],
  ["<html", "a web page"],
  ["version https://git-lfs", "a Git LFS pointer, not the file that it stands for"],
];

async function readHead(path: string) {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(4096), 0, 4096, 0);
  return { head: buffer.subarray(0, bytesRead), fileBytes: (await file.stat()).size };
}

/** Chooses the reader by the file's contents, and refuses a file whose extension promises something else. */
export async function openMesh({ path, fileName }: MeshFile): Promise<Mesh> {
  const { head, fileBytes } = await readHead(path);
  if (fileBytes === 0) throw unreadable("This file is empty. Upload a complete copy.");
  const text = head.toString("latin1");
  const extension = isExodusPiece(fileName) ? "e" : extensionOf(fileName);
  const named = readers.find((reader) => reader.extensions.includes(extension));
  const found = readers.find((reader) => reader.recognises(text, head, fileBytes));
  if (found && (!named || found.extensions.includes(extension))) return found.read(path, fileBytes);
  if (found)
    throw unreadable(
      `This file is named .${extension}, but it is ${found.label}. Rename it to .${found.extensions[0]}.`,
    );

  const other = otherContents.find(([signature]) => text.trimStart().startsWith(signature))?.[1];
  if (!other && named?.isUnmarked) return named.read(path, fileBytes);
  const contents = other ?? (head.includes(0) ? "some other binary format" : "plain text");
  throw unreadable(
    named
      ? `This file is named .${extension}, but it is not ${named.label}: it is ${contents}. Check the file and its name.`
      : `This file is not a mesh in Exodus, VTK, STL, OBJ, PLY, GLB, STEP or IGES format: it is ${contents}.`,
  );
}
