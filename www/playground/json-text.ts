// Changing a JSON text the way its author would, and laying one out for reading.
import { jsonLanguage } from "@codemirror/lang-json";

type SyntaxNode = ReturnType<typeof jsonLanguage.parser.parse>["topNode"];

const WIDTH = 72;

/** Keeps on one line whatever fits. */
export function layOut(value: unknown, indent = "", lead = 0): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const entries = (inner: string, width: (key: string) => number): string[] =>
    Object.entries(value).map(
      ([key, item]) => (isList ? "" : `${JSON.stringify(key)}: `) + layOut(item, inner, width(key)),
    );
  const parts = entries("", () => -Infinity).join(", ");
  const line = isList ? `[${parts}]` : parts ? `{ ${parts} }` : "{}";
  const isPlainList = isList && value.flat().every((item) => typeof item !== "object");
  if (isPlainList || indent.length + lead + line.length <= WIDTH) return line;
  const lines = entries(`${indent}  `, (key) => (isList ? 0 : key.length + 4)).map((entry) => `${indent}  ${entry}`);
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

/** The smallest edit that gives the object at `path` this field. */
export function setField(
  text: string,
  path: string[],
  name: string,
  value: unknown,
): { from: number; to?: number; insert: string } | null {
  const child = (object: SyntaxNode | null | undefined, key: string): SyntaxNode | null | undefined => {
    const isNamed = ({ firstChild }: SyntaxNode): boolean =>
      text.slice(firstChild?.from, firstChild?.to).toLowerCase() === JSON.stringify(key).toLowerCase();
    return object?.getChildren("Property").find(isNamed)?.lastChild;
  };
  const object = path.reduce(child, jsonLanguage.parser.parse(text).topNode.getChild("Object"));
  if (!object) return null;
  const old = child(object, name);
  if (old) return { from: old.from, to: old.to, insert: JSON.stringify(value) };
  const space = /^\s*/.exec(text.slice(object.from + 1))?.[0];
  return { from: object.from + 1, insert: `${space}"${name}": ${JSON.stringify(value)},` };
}

/** `null` if it is no JSON. */
export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
