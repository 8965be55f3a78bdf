// The nearest public defect data sets with their rules, and the code base's own rules.

import { report, shortName, UNITS } from "../base/data.js";
import { card, html, joined, number, percent, soft, tag } from "../base/dom.js";
import { entityLink } from "../base/links.js";
import { longList, numberColumn, optional, table } from "../base/table.js";

const RULE_COLUMNS = [
  { title: "Rule", kind: "prose", cell: (rule) => html("code", {}, rule.text) },
  optional(numberColumn("Support", (rule) => rule.support, "Share of rows for which both sides hold", percent)),
  numberColumn("Confidence", (rule) => rule.confidence, "How often the right side holds if the left does", percent),
  numberColumn(
    "Lift",
    (rule) => rule.lift,
    "Confidence against chance",
    (lift) => `${lift.toFixed(1)}×`,
  ),
];

const FIGURE_TERMS = {
  similarity: "how alike the metrics are spread, from 0 to 1",
  support: "share of rows for which both sides of a rule hold",
  confidence: "how often the right side holds when the left does",
  lift: "how many times more often that is than in all rows",
};

function matchesCell({ matches }) {
  if (matches.length <= 2) return matches.length ? joined(matches.map(entityLink)) : "none";
  const summary = html("summary", {}, `${number(matches.length)}, such as ${shortName(matches[0])}`);
  return html("details", {}, summary, longList(matches, entityLink));
}

function datasetDetails(dataset, index) {
  const columns = [...RULE_COLUMNS, { title: `Your ${UNITS} that match`, cell: matchesCell }];
  const figure = html("span", { class: "soft" }, ` similarity ${dataset.similarity.toFixed(2)} · ${dataset.family}`);
  return html(
    "details",
    { open: index === 0 },
    html("summary", {}, html("strong", {}, dataset.name), " ", tag(dataset.verdict), figure),
    dataset.rules.length ? table(columns, dataset.rules) : soft("No defect rule of this data set applies here."),
    html("p", { class: "members" }, `Compared on ${dataset.metrics.join(", ")}. Data: ${dataset.credit}`),
  );
}

export function similarView() {
  const { note, datasets, rules, terms } = report.similar;
  const list = longList([...datasets.entries()], ([index, dataset]) => datasetDetails(dataset, index));
  const glossary = Object.entries({ ...FIGURE_TERMS, ...terms }).map(([term, meaning]) =>
    html("div", {}, html("dt", {}, html("code", {}, term)), html("dd", {}, meaning)),
  );
  return [
    card("Similar projects, and what went wrong there", note, datasets.length > 0 && list),
    card(
      "This code base's strongest rules",
      "Which metric values go together here. They describe the code, and say nothing of defects.",
      rules.length ? table(RULE_COLUMNS, rules, { first: 10 }) : soft("No rule is strong enough."),
    ),
    datasets.length + rules.length > 0 && card("Terms", "", html("dl", { class: "terms" }, glossary)),
  ];
}
