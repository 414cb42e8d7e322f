// A static server on this machine alone, for the playground, the tests and the benchmarks.
import { createServer } from "node:http";
import sirv from "sirv";

/**
 * Serves a folder, and returns its address and a way to stop. Any origin may read it, as an embed's host must allow.
 * `intercept` sees each request first, and returns true if it has answered it.
 * @param {string} folder
 * @param {{ port?: number, intercept?: (request: import("node:http").IncomingMessage, response: import("node:http").ServerResponse) => unknown }} options
 */
export async function serve(folder, { port = 0, intercept } = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (intercept?.(request, response) !== true) files(request, response);
  });
  await new Promise((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", () => resolve(null)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://localhost:${address.port}`, close: () => server.close().closeAllConnections() };
}
