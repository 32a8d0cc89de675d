// Serves a folder on localhost. Usage: node tools/serve.js FOLDER PORT

import { realpathSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

/** These make a page cross-origin isolated, which a browser asks for before it allows threads. */
export const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/**
 * @param {string} folder
 * @param {number} port  0 for any that is free.
 * @param {Record<string, string>} headers
 * @returns {Promise<import("node:http").Server>}
 */
export function serve(folder, port, headers) {
  const server = createServer(async (request, response) => {
    try {
      const name = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname);
      // Normalising an absolute path drops any ".." that would lead out of the folder.
      const file = path.join(folder, path.normalize(name.endsWith("/") ? `${name}index.html` : name));
      const bytes = await readFile(file);
      const type = TYPES[path.extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, ...headers }).end(bytes);
    } catch {
      response.writeHead(404).end("There is no such file.");
    }
  });
  return new Promise((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", () => resolve(server)));
}

/** @param {import("node:http").Server} server */
export const originOf = (server) => `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

if (import.meta.url === pathToFileURL(realpathSync(process.argv[1])).href) {
  const [folder, port] = process.argv.slice(2);
  try {
    await serve(folder, Number(port), ISOLATION);
    console.log(`Serving at http://localhost:${port}/ until Ctrl+C.`);
  } catch (error) {
    console.error(`scanlight: can't serve at port ${port}: ${/** @type {Error} */ (error).message}`);
    process.exitCode = 1;
  }
}
