// What the page shows, as markup for another page.
import { make } from "../markup.js";
import { addressOf, fitsInLink } from "./address.js";
import type { App } from "./app.js";
import { areRows, hasOwnFile, rowsFieldNames } from "./fields.js";
import type { Values } from "./state.js";

const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replace(/[<>"\r\n]/g, (char) => `&#${char.charCodeAt(0)};`);

export const hasLink = ({ state }: App): boolean => fitsInLink(state.file?.level ?? "");

/** An embed has no timer unless it is asked for. */
function looks({ state: { settings } }: App): Values {
  return {
    ...(settings.timer === "on" && { timer: "on" }),
    ...(settings.theme !== "auto" && { theme: settings.theme }),
  };
}

/** A mask's rows stand on lines of their own, to be read and edited. */
function attributeOf(name: string, value: string): string {
  const rows: string[] = rowsFieldNames().includes(name) && areRows(value) ? JSON.parse(value) : [];
  return rows.length > 1 && rows.every((row) => /^[#.]+$/.test(row)) ? `\n${rows.join("\n")}` : escaped(value);
}

function elementOf(app: App): string {
  const { recipe, file, view } = app.state;
  const { level } = app.element;
  const inline = file ? level?.export("json") : hasOwnFile(recipe) ? JSON.stringify(level?.recipe) : "";
  const attributes = Object.entries({ ...(inline ? {} : recipe), ...view, ...looks(app) }).map(
    ([name, value]) => ` ${name}="${attributeOf(name, value)}"`,
  );
  const script = inline ? `<script type="application/json">${inline.replaceAll("<", "\\u003c")}</script>` : "";
  // It is what a feed shows, and the element until it is ready.
  const link = hasLink(app)
    ? `<a href="${escaped(addressOf(app.link))}">See this level in Clew</a>`
    : "A level made with Clew";
  return `<clew-level${attributes.join("")}>${script}${link}</clew-level>`;
}

export function elementSnippet(app: App): string {
  return `<script type="module" src="${escaped(new URL("clew-element.js", location.href).href)}"></script>\n${elementOf(app)}`;
}

export function iframeSnippet(app: App): string {
  if (!hasLink(app)) return "This level is too large for an address. Download the HTML file, and frame that.";
  const src = escaped(addressOf({ ...app.link, ...looks(app), embed: "" }));
  return `<iframe src="${src}" title="Clew level" allow="gamepad" style="width:100%;aspect-ratio:4/3;min-height:440px;border:0"></iframe>`;
}

export async function wholePage(app: App): Promise<string> {
  const response = await fetch("clew-standalone.js");
  if (!response.ok) throw new Error("clew-standalone.js could not be fetched.");
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
${make("title", {}, document.title).outerHTML}
<style>body { margin: 0 } clew-level { height: 100dvh; aspect-ratio: auto }</style>
${elementOf(app)}
<script>${await response.text()}</script>
<script>document.querySelector("clew-level").focus()</script>
</html>`;
}
