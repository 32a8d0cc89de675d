// Files that the user gives to the page. They are only ever read here, in the browser.

/** @typedef {{name: string, data: Blob}} NamedFile  Its name includes the folders above it. */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<NamedFile[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    const data = await new Promise((resolve, reject) => file.file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), data }];
  }
  // A folder's entries come a batch at a time.
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

/**
 * @param {File} file
 * @returns {NamedFile}
 */
export function named(file) {
  return { name: file.webkitRelativePath || file.name, data: file };
}

/**
 * All that was dropped, with the contents of any folders. Call it during the drop event.
 * @param {DataTransfer} drop
 * @returns {Promise<NamedFile[]>}
 */
export async function droppedFiles(drop) {
  const items = [...drop.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : [named(/** @type {File} */ (item.getAsFile()))];
  });
  return (await Promise.all(found)).flat();
}
