import { readdirSync, readFileSync } from "node:fs";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** The fenced blocks of one language, in the README and the manual. */
export function examples(language) {
  return PAGES.flatMap((page) => {
    const blocks = readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"));
    return [...blocks].map(([, code], index) => ({ where: `${page}, ${language} example ${index + 1}`, code }));
  });
}
