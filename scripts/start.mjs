// Builds the site and serves it. Set PORT to choose the port; if that is taken, any free one is used.
await import("./build.mjs");
const { serve } = await import("./server.mjs");

const { url } = await serve("dist", { port: Number(process.env.PORT ?? 8000) }).catch(() => serve("dist"));
console.log(`Clew is at ${url}/`);
