// Asks the crate for its JSON Schemas, and turns the API's into TypeScript types.
import { mkdirSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { clew } from "./setup.mjs";

/** @typedef {import("json-schema-to-typescript").JSONSchema} Schema */

/** A file may say `null` for a field that it leaves out, but Clew never writes that, and a program need not. */
function dropOptionalNulls(/** @type {Schema} */ schema) {
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    if (Array.isArray(schema.required) && schema.required.includes(name)) continue;
    delete field.default;
    if (Array.isArray(field.type)) field.type = field.type.filter((type) => type !== "null");
    if (field.anyOf) field.anyOf = field.anyOf.filter(({ type }) => type !== "null");
  }
  for (const inner of Object.values(schema)) if (inner && typeof inner === "object") dropOptionalNulls(inner);
}

export async function writeSchemas() {
  const schema = (/** @type {string} */ name) => clew("schema", name);
  mkdirSync("dist/schemas");
  for (const name of ["level", "recipe", "grammar", "pieces"]) {
    writeFileSync(`dist/schemas/${name}.schema.json`, `${schema(name)}\n`);
  }
  const api = JSON.parse(schema("api"));
  dropOptionalNulls(api);
  const types = await compile({ ...api, type: "object" }, "Generated", {
    bannerComment: "// Generated from Clew's Rust types.",
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    unreachableDefinitions: true,
  });
  // The root is only there to hold the definitions, and each of them would be said to belong to it.
  const tidy = types
    .replace(/export interface Generated .*\n/, "")
    .replace(/( \*\n)? \* This interface was .*\n.*\n/g, "");
  for (const folder of ["www", "dist"]) writeFileSync(`${folder}/types.d.ts`, tidy.replaceAll("/**\n */\n", ""));
}
