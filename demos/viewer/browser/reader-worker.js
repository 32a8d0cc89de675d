// The worker that runs reader.cpp, once. The user's files are not copied: it reads them where they are.

// @ts-expect-error: Emscripten writes it
import createReader from "./reader.js";

/**
 * @param {number} kind
 * @param {Uint8Array} bytes
 */
function post(kind, bytes) {
  const message = new Uint8Array(1 + bytes.length);
  message[0] = kind;
  message.set(bytes, 1);
  postMessage(message, { transfer: [message.buffer] });
}

/** @param {MessageEvent<import("./reader-link.js").Request>} event */
onmessage = async ({ data: { files, chosen, up } }) => {
  let failure = "not started";
  try {
    const reader = await createReader({ post });
    reader.FS.mkdir("/files");
    reader.FS.mount(reader.FS.filesystems.WORKERFS, { blobs: files }, "/files");
    reader.FS.chdir("/files");
    failure = "crashed";
    if (reader.callMain([`${up}`, ...chosen]) !== 0) postMessage(failure);
  } catch (error) {
    console.warn(error);
    postMessage(failure);
  }
};
