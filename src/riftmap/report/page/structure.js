// The diagram view: the picture, and a table of where packages and modules differ.

import { boxesOf, keyMembers } from "./boxes.js";
import { boxAddress, currentGroup, flaggedIn, toolbar } from "./browse.js";
import { capital, entities, report, UNITS } from "./data.js";
import { diagram, MOST_BOXES } from "./diagram.js";
import { breakable, card, html, joined, percent } from "./dom.js";
import { moduleGroup, spreadOf } from "./groups.js";
import { entityLink, moduleLink, packageLink, switcher } from "./links.js";
import { numberColumn, optional, table } from "./table.js";

export const GROUPING_MEANS = {
  packages: "The packages or folders that the code declares.",
  modules: "Groups found by clustering dependencies, words and folders: what belongs together in practice.",
};

function spreadCell(group) {
  const spread = spreadOf(group);
  const link = group.tree.by === "packages" ? moduleLink : packageLink;
  const share = (count) => html("span", { class: "soft" }, ` ${percent(count / group.members.length)}`);
  const parts = spread.slice(0, 3).map(([home, count]) => [link(home), spread.length > 1 && share(count)]);
  return [joined(parts, " · "), spread.length > 3 && html("span", { class: "soft" }, ` and ${spread.length - 3} more`)];
}

function cohesionOf(group) {
  const module = entities.module[group.members[0]];
  return moduleGroup(module) === group ? report.modules[module].cohesion : null;
}

function differences(group, boxes) {
  const byPackage = group.tree.by === "packages";
  const rows = boxes.flatMap((box) => (box.kind === "rest" ? box.children : [box]));
  const columns = [
    {
      title: "Name",
      kind: "wide",
      key: (row) => row.name,
      cell: (row) => html("a", { href: boxAddress(row) }, breakable(row.name)),
    },
    optional({ title: "Key members", cell: (row) => row.kind !== "entity" && joined(keyMembers(row).map(entityLink)) }),
    optional(numberColumn(capital(UNITS), (row) => row.members.length)),
    numberColumn("Lines", (row) => row.loc, "Source lines of code"),
    optional(numberColumn("Flagged", flaggedIn, "Members among the riskiest fifth")),
    {
      title: byPackage ? "Falls into modules" : "Drawn from packages",
      key: (row) => -spreadOf(row).length,
      cell: spreadCell,
    },
  ];
  if (!byPackage && rows.some((row) => cohesionOf(row) !== null)) {
    const format = (share) => (share === null ? "" : percent(share));
    columns.splice(
      -1,
      0,
      optional(numberColumn("Cohesion", cohesionOf, "Share of its dependencies that stay inside", format)),
    );
  }
  const meaning = byPackage
    ? "A package that falls into several modules may do several jobs."
    : "A module drawn from several packages is one concern that the folders keep apart. Cohesion is the share of its dependencies that stay inside it.";
  return card("Where packages and modules differ", `${meaning} Shares count ${UNITS}.`, table(columns, rows));
}

export function diagramView(state, room) {
  const group = currentGroup(state);
  const boxes = boxesOf(group, MOST_BOXES);
  const arrows = state.arrows === "all" ? "all" : "strongest";
  const meaning = `${GROUPING_MEANS[group.tree.by]} Users stand above what they use. Open a box to look inside, or an arrow for its evidence.`;
  const choice = switcher("Arrows", "arrows", arrows, { strongest: "Strongest arrows", all: "All" });
  return [
    card("Diagram", meaning, toolbar(group, choice), diagram(boxes, room, arrows === "all")),
    differences(group, boxes),
  ];
}
