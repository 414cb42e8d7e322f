// What the element and the playground both build their parts with. The element parses no markup from text, so users' text
// stays text, and a post may require Trusted Types.

/** Makes an element. Strings among its children go in as text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function shape(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The letter that a key shares with its locks, in its colours. */
export function keyBadge(style: { label: string; color: string; lettering: string } | undefined): HTMLElement {
  const badge = make("b", { className: "badge" }, style?.label ?? "");
  Object.assign(badge.style, { background: style?.color, color: style?.lettering });
  return badge;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
