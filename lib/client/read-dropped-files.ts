type Found = { folders: string[]; entry: FileSystemFileEntry };

const MAX_FOLDERS = 20_000;
/** What the system or a program left in a folder, and a person does not see there. */
const HIDDEN = /^(\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/i;

async function* entriesIn(folder: FileSystemDirectoryEntry) {
  const reader = folder.createReader();
  // A reader gives about a hundred entries at a time, and then none.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    yield* batch;
  }
}

async function findFiles(roots: FileSystemDirectoryEntry[], maxFiles: number) {
  const found: Found[] = [];
  const waiting = roots.map((folder) => ({ folder, folders: [folder.name] }));
  for (const { folder, folders } of waiting) {
    for await (const entry of entriesIn(folder)) {
      if (HIDDEN.test(entry.name)) continue;
      if (entry.isFile) found.push({ folders, entry: entry as FileSystemFileEntry });
      else waiting.push({ folder: entry as FileSystemDirectoryEntry, folders: [...folders, entry.name] });
      if (found.length > maxFiles || waiting.length > MAX_FOLDERS)
        throw new Error(
          `That folder holds too much: at most ${maxFiles} files are taken at once. Drop a part of it, or a ZIP.`,
        );
    }
  }
  return found.sort((a, b) => a.entry.fullPath.localeCompare(b.entry.fullPath, undefined, { numeric: true }));
}

/**
 * The files of a drop, with those in its folders at any depth. Files of one name are told apart by their folders'
 * names. Call it during the event, after which the items are emptied.
 */
export async function readDroppedFiles(items: DataTransferItem[], maxFiles: number): Promise<File[]> {
  const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const loose = dropped.flatMap(({ entry, file }) => (entry?.isDirectory ? [] : (file ?? [])));
  const folders = dropped.flatMap(({ entry }) => (entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : []));
  const found = await findFiles(folders, maxFiles);
  if (folders.length > 0 && found.length + loose.length === 0) throw new Error("That folder holds no files.");

  const names = [...loose, ...found.map(({ entry }) => entry)].map(({ name }) => name);
  const inFolders = found.map(async ({ folders, entry }) => {
    const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
    if (names.indexOf(entry.name) === names.lastIndexOf(entry.name)) return file;
    return new File([file], [...folders, entry.name].join(" - "), { type: file.type, lastModified: file.lastModified });
  });
  return [...loose, ...(await Promise.all(inFolders))];
}
