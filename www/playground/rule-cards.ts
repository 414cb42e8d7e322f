import type { Grammar, Rule, RuleReport } from "../clew.js";
import { counted, make } from "../markup.js";
import { rulePicture } from "./rule-picture.js";

type SetField = (rule: string, field: string, value: unknown) => void;

/** `rule` is missing or partial if the file spells its fields in another letter case; the card then has no picture. */
function card(
  { rule: name, fired, reason }: RuleReport,
  rule: Rule | undefined,
  index: number,
  set: SetField,
): HTMLElement {
  const enabled = make("input", {
    id: `rule-on-${index}`,
    type: "checkbox",
    checked: rule?.enabled !== false,
    onchange: () => set(name, "enabled", enabled.checked),
  });
  const weight = make("input", {
    id: `rule-weight-${index}`,
    type: "number",
    min: "0",
    max: "1000",
    value: `${rule?.weight ?? 1}`,
    ariaLabel: `weight of ${name}`,
    onchange: () => set(name, "weight", Number(weight.value)),
  });
  const head = make(
    "div",
    { className: "head" },
    make("label", { className: "check" }, enabled, name),
    make("label", {}, "weight ", weight),
  );
  const tally = make(
    "p",
    { className: "tally" },
    reason ? `Never fired: it ${reason}.` : `Fired ${counted(fired, "time")}.`,
  );
  const picture = rule?.match?.rooms && rule.make ? [rulePicture(name, rule)] : [];
  return make("div", { className: "rule" }, head, ...picture, tally, make("p", {}, rule?.caption ?? ""));
}

/** A card for each rule, with its switch, its weight, its picture and how often it fired. */
export function ruleCards(reports: RuleReport[], grammar: Grammar | null, set: SetField): HTMLElement[] {
  return reports.map((report, index) => card(report, grammar?.rules?.[report.rule], index, set));
}
