// The layered diagram of one group's boxes.

import { arrowAddress, boxAddress, flaggedIn, legend } from "./browse.js";
import { shortName, UNITS, units } from "./data.js";
import { brief, counted, fitted, html, number, soft, svg, textWidth } from "./dom.js";
import { arrowsBetween, keyMembers, labelsOf, spreadOf } from "./groups.js";
import { BOX_HEIGHT, layOut } from "./layout.js";
import { orderBoxes, strongestArrows } from "./order.js";

export const MOST_BOXES = 20;
const [LABEL_FONT, NOTE_FONT] = ["600 13px", "11px"];
const PADDING = 10;

function noteOf(box) {
  const flagged = flaggedIn(box);
  const warning = box.kind === "entity" ? "flagged" : `${number(flagged)} flagged`;
  return `${brief(box.loc)} ${box.loc === 1 ? "line" : "lines"}${flagged ? ` · ${warning}` : ""}`;
}

// A bar with one segment for each module in a package, or each package in a module.
function spreadBar(box, width) {
  let x = PADDING;
  return spreadOf(box).map(([, count], index, all) => {
    const [start, length] = [x, ((width - 2 * PADDING) * count) / box.members.length];
    x += length;
    const drawn = Math.max(0.5, length - (index < all.length - 1 ? 1.5 : 0));
    return svg("rect", { class: index ? "other" : "main", x: start, y: BOX_HEIGHT - 9, width: drawn, height: 3 });
  });
}

function drawBox(box, label, { x, y, width }) {
  const isLeaf = box.kind === "entity";
  const inside = isLeaf ? "" : `: ${units(box.members.length)}, such as ${keyMembers(box).map(shortName).join(", ")}`;
  const summary = `${box.name}${inside}. ${noteOf(box)}`;
  const top = isLeaf ? 23 : 20;
  const shape = svg(
    "g",
    { transform: `translate(${x - width / 2},${y})` },
    svg("rect", { class: "frame", width, height: BOX_HEIGHT, rx: isLeaf ? 16 : 6 }),
    svg("text", { class: "label", x: width / 2, y: top }, fitted(label, width - 2 * PADDING, LABEL_FONT)),
    svg("text", { class: "note", x: width / 2, y: top + 15 }, noteOf(box)),
    isLeaf ? null : spreadBar(box, width),
  );
  return svg("a", { class: `box ${box.kind}`, href: boxAddress(box) }, svg("title", {}, summary), shape);
}

function drawArrow(arrow, { line, head }, boxes, heaviest) {
  const [from, to] = [boxes[arrow.from], boxes[arrow.to]];
  const look = arrow.closesCycle ? "cyclic" : arrow.firm ? "" : "loose";
  return svg(
    "a",
    { class: `arrow ${look}`, href: arrowAddress(from, to) },
    svg("title", {}, `${from.name} uses ${to.name}: ${counted(arrow.pairs, "dependency", "dependencies")}`),
    svg("path", { class: "reach", d: line }),
    svg("path", { class: "line", d: line, "stroke-width": 1 + 2.5 * Math.sqrt((arrow.pairs - 1) / heaviest) }),
    svg("path", { class: "head", d: head }),
  );
}

// While a box has the pointer or the focus, every other box says how the two are linked, by drawn arrows or not.
function explainOnHover(boxes, drawnBoxes, arrows, drawnArrows) {
  function highlight(chosen) {
    const pairs = (from, to) => arrows.find((arrow) => arrow.from === from && arrow.to === to)?.pairs;
    for (const [index, element] of drawnBoxes.entries()) {
      const [uses, used] = [pairs(index, chosen), pairs(chosen, index)];
      const words = [uses && `${brief(uses)} to it`, used && `${brief(used)} from it`].filter(Boolean).join(" · ");
      element.querySelector(".note").textContent = words || noteOf(boxes[index]);
      element.classList.toggle("faded", chosen >= 0 && index !== chosen && !words);
      element.classList.toggle("linked", Boolean(words));
    }
    for (const [arrow, element] of drawnArrows) {
      element.classList.toggle("faded", chosen >= 0 && arrow.from !== chosen && arrow.to !== chosen);
    }
  }
  for (const [index, element] of drawnBoxes.entries()) {
    for (const event of ["pointerenter", "focus"]) element.addEventListener(event, () => highlight(index));
    for (const event of ["pointerleave", "blur"]) element.addEventListener(event, () => highlight(-1));
  }
}

export function diagram(boxes, room, withAllArrows) {
  if (!boxes.length) return soft("No class was found, so there is nothing to draw.");
  const arrows = arrowsBetween(boxes);
  const order = orderBoxes(boxes, arrows).flat();
  const telling = arrows.filter(({ from, to }) => boxes[from].kind !== "rest" && boxes[to].kind !== "rest");
  const shown = withAllArrows ? arrows : strongestArrows(boxes.length, telling);
  const labels = labelsOf(boxes);
  const widths = boxes.map((box, index) => {
    const text = Math.max(textWidth(labels[index], LABEL_FONT), textWidth(noteOf(box), NOTE_FONT), 104);
    return Math.ceil(Math.min(text, 200)) + 2 * PADDING;
  });
  const { nodes, paths, width, height } = layOut(order, widths, shown, Math.max(room, 460));
  const heaviest = Math.max(4, ...shown.map((arrow) => arrow.pairs));
  const drawnBoxes = boxes.map((box, index) => drawBox(box, labels[index], nodes[index]));
  const drawnArrows = shown.map((arrow, index) => [arrow, drawArrow(arrow, paths[index], boxes, heaviest)]);
  explainOnHover(boxes, drawnBoxes, arrows, drawnArrows);
  const picture = svg(
    "svg",
    { class: "diagram", viewBox: `0 0 ${width} ${height}`, width, role: "group", "aria-label": "Dependencies" },
    order.map((box) => drawnBoxes[box]),
    drawnArrows.map(([, element]) => element),
  );
  picture.style.minWidth = `${0.7 * width}px`; // any smaller and it scrolls, so that the labels stay readable
  const other = boxes[0].tree.by === "packages" ? "recovered modules" : "declared packages";
  const hidden = `The ${shown.length} strongest of ${arrows.length} arrows are drawn. Point at a box for all of its links.`;
  return [
    html("div", { class: "scroll" }, picture),
    legend(
      ["uses", `uses; thicker for more pairs of ${UNITS}`],
      ...(shown.some((arrow) => arrow.closesCycle) ? [["cyclic", "points back up, closing a cycle"]] : []),
      ...(shown.some((arrow) => !arrow.firm) ? [["loose", "only for types, inside functions or passed on"]] : []),
      ...(boxes.some((box) => box.kind !== "entity") ? [["spread", `how the box splits into ${other}`]] : []),
    ),
    shown.length < arrows.length ? soft(hidden) : null,
  ];
}
