// The layered diagram of one group's boxes.

import { shortName, UNITS, units } from "../base/data.js";
import { brief, counted, fitted, html, number, soft, svg, textWidth } from "../base/dom.js";
import { spreadOf } from "../base/groups.js";
import { arrowsBetween, keyMembers, labelsOf } from "./boxes.js";
import { arrowAddress, boxAddress, fittedLabel, flaggedIn, legend } from "./browse.js";
import { layOut } from "./layout.js";
import { isLoose, orderBoxes, strongestArrows } from "./order.js";

export const MOST_BOXES = 20;
const [LABEL_FONT, NOTE_FONT] = ["600 13px", "11px"];
const PADDING = 10;

function noteOf(box) {
  const flagged = flaggedIn(box);
  const warning = box.kind === "entity" ? "flagged" : `${number(flagged)} flagged`;
  return `${brief(box.loc)} ${box.loc === 1 ? "line" : "lines"}${flagged ? ` · ${warning}` : ""}`;
}

// A bar with one segment for each module in a package, or each package in a module.
function spreadBar(box, width, height) {
  let x = PADDING;
  return spreadOf(box).map(([, count], index, all) => {
    const [start, length] = [x, ((width - 2 * PADDING) * count) / box.members.length];
    x += length;
    const drawn = Math.max(0.5, length - (index < all.length - 1 ? 1.5 : 0));
    return svg("rect", { class: index ? "other" : "main", x: start, y: height - 9, width: drawn, height: 3 });
  });
}

// A module's name is only a guess, so its box names its key members too.
const showsMembers = (box) => box.tree.by === "modules" && box.kind === "branch";

function membersLine(names, room) {
  const lines = names.map((_, index) => names.slice(0, index + 1).join(", "));
  return lines.findLast((line) => textWidth(line, NOTE_FONT) <= room) ?? fitted(lines[0], room, NOTE_FONT);
}

function drawBox(box, label, { x, y, width, height }) {
  const [isLeaf, room, names] = [box.kind === "entity", width - 2 * PADDING, keyMembers(box).map(shortName)];
  const inside = isLeaf ? "" : `: ${units(box.members.length)}, such as ${names.join(", ")}`;
  const lines = [
    ["label", fittedLabel(box, label, room, LABEL_FONT)],
    ...(showsMembers(box) ? [["names", membersLine(names, room)]] : []),
    ["note", noteOf(box)],
  ];
  const top = (height - 15 * lines.length) / 2 + (isLeaf ? 12 : 9);
  const shape = svg(
    "g",
    { transform: `translate(${x - width / 2},${y})` },
    svg("rect", { class: "frame", width, height, rx: isLeaf ? 16 : 6 }),
    lines.map(([look, text], index) => svg("text", { class: look, x: width / 2, y: top + 15 * index }, text)),
    isLeaf ? null : spreadBar(box, width, height),
  );
  const title = svg("title", {}, `${box.name}${inside}. ${noteOf(box)}`);
  return svg("a", { class: `box ${box.kind}`, href: boxAddress(box) }, title, shape);
}

function drawArrow(arrow, { line, head }, boxes, heaviest) {
  const [from, to] = [boxes[arrow.from], boxes[arrow.to]];
  const look = arrow.closesCycle ? "cyclic" : isLoose(arrow) ? "loose" : "";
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
      const words = [uses && `uses ×${brief(uses)}`, used && `used ×${brief(used)}`].filter(Boolean).join(" · ");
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
  const shown = withAllArrows ? arrows : strongestArrows(boxes, telling);
  const undrawn = telling.filter((arrow) => !shown.includes(arrow));
  const labels = labelsOf(boxes);
  const widths = boxes.map((box, index) => {
    const text = Math.max(
      textWidth(labels[index], LABEL_FONT),
      textWidth(noteOf(box), NOTE_FONT),
      showsMembers(box) ? 136 : 104,
    );
    return Math.ceil(Math.min(text, 200)) + 2 * PADDING;
  });
  const boxHeight = boxes.some(showsMembers) ? 66 : 52;
  const { nodes, paths, width, height } = layOut(order, widths, boxHeight, shown, undrawn, Math.max(room, 460));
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
  const omission = `The ${shown.length} strongest of ${arrows.length} arrows are drawn. Point at a box for the rest.`;
  return [
    html("div", { class: "scroll" }, picture),
    legend(
      ["uses", `uses; thicker for more pairs of ${UNITS}`],
      ...(shown.some((arrow) => arrow.closesCycle) ? [["cyclic", "points back up, closing a cycle"]] : []),
      ...(shown.some(isLoose) ? [["loose", "can make no cycle, such as a use only for type checking"]] : []),
      ...(boxes.some((box) => box.kind !== "entity") ? [["spread", `how the box splits into ${other}`]] : []),
    ),
    shown.length < arrows.length && soft(omission),
  ];
}
