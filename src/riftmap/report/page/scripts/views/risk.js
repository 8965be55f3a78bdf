// The ranking, with the reasons for each row.

import { capital, entities, fileOf, report, risk, UNIT, units } from "../base/data.js";
import { breakable, card, html, number, soft, tag } from "../base/dom.js";
import { entityCell } from "../base/links.js";
import { remember } from "../base/route.js";
import { numberColumn, optional, table } from "../base/table.js";

const SHOWN_MEASURES = { complexity: "Complexity", cbo: "Coupling", changes: "Changes" };

function riskColumns() {
  const measures = report.measures.filter((measure) => Object.hasOwn(SHOWN_MEASURES, measure.key));
  const why = (row) => {
    const reasons = capital(risk.reasons[row].join("; "));
    return risk.flagged[row] && risk.advice[row] ? [breakable(risk.advice[row]), soft(reasons)] : reasons;
  };
  return [
    {
      title: "Rank",
      kind: "rank",
      key: (row) => row,
      cell: (row) => [html("div", {}, number(row + 1)), risk.flagged[row] && tag("flagged", "warn")],
    },
    {
      title: capital(UNIT),
      key: (row) => entities.name[risk.entity[row]],
      cell: (row) => entityCell(risk.entity[row]),
    },
    optional({
      ...numberColumn("Score", (row) => risk.score[row], "Orders the list; not a probability"),
      cell: (row) => risk.score[row].toFixed(2),
    }),
    optional(numberColumn("Lines", (row) => entities.loc[risk.entity[row]], "Source lines of code")),
    ...measures.map(({ key, meaning, values }) =>
      optional(numberColumn(SHOWN_MEASURES[key], (row) => values[risk.entity[row]], meaning)),
    ),
    { title: "Why", kind: "prose reasons", cell: why },
  ];
}

export function riskView(state) {
  const [list, count] = [html("div"), html("span", { class: "soft", role: "status" })];
  const label = "Filter by name or path";
  const filter = html("input", { type: "search", value: state.filter, placeholder: label, "aria-label": label });
  let sort = state.sort ?? "Rank";
  function onSort(chosen) {
    sort = chosen;
    remember({ sort });
  }
  function draw() {
    const wanted = filter.value.trim().toLowerCase();
    const matches = (entity) => `${entities.name[entity]} ${fileOf(entity)}`.toLowerCase().includes(wanted);
    const rows = [...risk.entity.keys()].filter((row) => matches(risk.entity[row]));
    count.textContent = units(rows.length);
    list.replaceChildren(table(riskColumns(), rows, { first: 50, sort, onSort }));
  }
  filter.addEventListener("input", () => {
    remember({ filter: filter.value });
    draw();
  });
  draw();
  return card("Where bugs are likely", risk.basis, html("div", { class: "toolbar" }, filter, count), list);
}
