// Builds the site and serves it on this machine alone. Set PORT to choose the port.
await import("./build.mjs");
const { context } = await import("esbuild");

const server = await context({});
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: Number(process.env.PORT) || undefined });
console.log(`Clew is at http://localhost:${port}/`);
