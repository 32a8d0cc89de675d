// Fetches a program and its assets, as list-downloads.cmake has described them.

/** @typedef {{name: string, size: number}} Listed */
/** @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} Asset */

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be fetched: status ${response.status}`);
  return response;
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} arrived  Is told of each piece.
 */
async function download(name, arrived) {
  const counter = new TransformStream({
    transform(piece, next) {
      arrived(piece.length);
      next.enqueue(piece);
    },
  });
  return new Response((await fetchFile(name)).body?.pipeThrough(counter)).arrayBuffer();
}

/**
 * @param {string} program
 * @param {boolean} withThreads  If it has such a build.
 * @param {(share: number) => void} showProgress
 */
export async function downloadProgram(program, withThreads, showProgress) {
  /** @type {{builds: Listed[], assets: Listed[]}} */
  const list = await (await fetchFile(`${program}.json`)).json();
  const build = list.builds[withThreads ? list.builds.length - 1 : 0];

  // A host that compresses a file gives the wrong size for it, or none. The list has the right one.
  const total = list.assets.reduce((sum, asset) => sum + asset.size, build.size);
  let done = 0;
  const arrived = (/** @type {number} */ bytes) => showProgress((done += bytes) / total);
  const script = new URL(`${build.name}.js`, document.baseURI).href;
  const [module, wasm, data] = await Promise.all([
    import(script),
    download(`${build.name}.wasm`, arrived),
    list.assets.length > 0 ? download(`${program}.data`, arrived) : new ArrayBuffer(0),
  ]);

  let end = 0;
  /** @type {Asset[]} */
  const assets = list.assets.map(({ name, size }) => ({
    name,
    bytes: new Uint8Array(data, (end += size) - size, size),
  }));
  return { create: module.default, script, wasm, assets };
}
