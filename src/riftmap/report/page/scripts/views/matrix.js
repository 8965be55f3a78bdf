// The dependency matrix: every arrow between a group's boxes, with the cycles as blocks on the diagonal.

import { UNITS } from "../base/data.js";
import { brief, card, counted, html } from "../base/dom.js";
import { arrowsBetween, boxesOf, labelsOf } from "../drawing/boxes.js";
import { arrowAddress, boxAddress, currentGroup, legend, toolbar } from "../drawing/browse.js";
import { orderBoxes } from "../drawing/order.js";

const MOST_ROWS = 28;

export function matrixView(state) {
  const group = currentGroup(state);
  const boxes = boxesOf(group, MOST_ROWS);
  const [arrows, labels] = [arrowsBetween(boxes), labelsOf(boxes)];
  const blocks = orderBoxes(boxes, arrows);
  const order = blocks.flat();
  const heaviest = Math.max(2, ...arrows.map((arrow) => arrow.pairs));

  function cell(from, to) {
    const block = blocks.find((members) => members.length > 1 && members.includes(from) && members.includes(to));
    const sides = block && {
      n: from === block[0],
      s: from === block.at(-1),
      w: to === block[0],
      e: to === block.at(-1),
    };
    const look = Object.keys(sides ?? {}).filter((side) => sides[side]);
    const arrow = arrows.find((each) => each.from === from && each.to === to);
    if (!arrow) return html("td", { class: [...look, from === to ? "self" : ""].join(" ") });
    look.push(
      arrow.closesCycle ? "cyclic" : `weight${Math.floor((2.99 * Math.log(arrow.pairs)) / Math.log(heaviest))}`,
    );
    const pairs = counted(arrow.pairs, "dependency", "dependencies");
    const title = `${boxes[from].name} uses ${boxes[to].name}: ${pairs}${arrow.closesCycle ? ", closing a cycle" : ""}`;
    const link = html(
      "a",
      { href: arrowAddress(boxes[from], boxes[to]), title, "aria-label": title },
      brief(arrow.pairs),
    );
    return html("td", { class: look.join(" ") }, link);
  }

  function row(from, index) {
    const name = html("a", { href: boxAddress(boxes[from]), title: boxes[from].name }, labels[from]);
    const cells = order.map((to) => cell(from, to));
    return html("tr", {}, html("th", { scope: "row" }, html("div", {}, name, html("span", {}, index + 1))), cells);
  }

  const heads = order.map((box, index) => html("th", { scope: "col", title: boxes[box].name }, index + 1));
  const head = html("thead", {}, html("tr", {}, html("td"), heads));
  return card(
    "Dependency matrix",
    `A row uses a column. A cell counts the pairs of ${UNITS} behind it and opens their evidence. Without cycles, all cells lie above the diagonal.`,
    toolbar(group),
    html("div", { class: "scroll" }, html("table", { class: "matrix" }, head, html("tbody", {}, order.map(row)))),
    legend(
      ["cell", "uses; a stronger colour for more"],
      ["cell-cyclic", "closes a cycle"],
      ["block", "rows that all depend on each other"],
    ),
  );
}
