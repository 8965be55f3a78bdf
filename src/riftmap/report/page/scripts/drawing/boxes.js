// The few boxes that stand for a group: which they are, what they are called, and how they are linked.

import { edges, entities, everyEntity, incoming, outgoing } from "../base/data.js";
import { number, sum } from "../base/dom.js";
import { findGroup } from "../base/groups.js";

const NEGLIGIBLE = 0.004; // of a group's lines

// At most `limit` boxes that cover `group`. A package that dwarfs the others is shown by its parts, and so is any
// group of modules while there is room. The smallest share one box.
export function boxesOf(group, limit) {
  let boxes = group.children;
  const total = sum(boxes, (box) => (box.kind === "outside" ? 0 : box.loc));
  const matters = (box) => box.kind === "outside" || box.loc >= NEGLIGIBLE * total;
  function opens(box) {
    if (box.kind === "outside" || !box.children.length) return false;
    if (!box.children.some((child) => child.kind === "branch")) return box.loc === total && total > 0;
    const fits = sum([...boxes, ...box.children], matters) <= limit;
    return box.loc > 0.5 * total || (fits && matters(box) && (box.loc > 0.25 * total || box.tree.by === "modules"));
  }
  for (let large = boxes.find(opens); large; large = boxes.find(opens)) {
    boxes = [...boxes.filter((box) => box !== large), ...large.children].sort((a, b) => b.loc - a.loc);
  }
  const kept = Math.max(Math.ceil(limit / 2), Math.min(sum(boxes, matters), limit - 1));
  if (boxes.length <= Math.min(kept + 2, limit)) return boxes;
  return [...boxes.slice(0, kept), restOf(group, `${group.key}:rest${limit}`, boxes.slice(kept))];
}

function restOf(parent, key, children) {
  const [name, members] = [`${number(children.length)} smaller`, children.flatMap((child) => child.members)];
  return {
    tree: parent.tree,
    parent,
    kind: "rest",
    key,
    name,
    children,
    members,
    loc: sum(children, (box) => box.loc),
  };
}

// The group or the box of leftovers that a link names.
export function findBox(by, key) {
  const [, inside, limit] = /^(.*):rest([1-9]\d)$/s.exec(key) ?? [];
  const parent = limit && findBox(by, inside);
  return parent ? boxesOf(parent, Number(limit)).find((box) => box.key === key) : findGroup(by, key);
}

// Each box's name, without the leading packages that most of the boxes share.
export function labelsOf(boxes) {
  const isPackage = (box) => box.tree.by === "packages" && ["branch", "own"].includes(box.kind);
  const names = boxes.filter(isPackage).map((box) => box.name);
  const starts = names.flatMap((name) => [...name.matchAll(/[./]/g)].map(({ index }) => name.slice(0, index + 1)));
  const isCommon = (start) => sum(names, (name) => `${name}${start.at(-1)}`.startsWith(start)) > 0.7 * names.length;
  const [shared = ""] = starts
    .filter((start) => start.length > 5 && isCommon(start))
    .sort((a, b) => b.length - a.length);
  return boxes.map((box) => {
    if (!isPackage(box) || !shared) return box.name;
    if (box.name === shared.slice(0, -1)) return `${box.name.split(/[./]/).at(-1)} (itself)`;
    return box.name.startsWith(shared) ? box.name.slice(shared.length) : box.name;
  });
}

// One arrow for each two boxes of which the first uses the second. `firm` counts the pairs that can make a cycle,
// and `tolerated` those that could, if their language counted it.
export function arrowsBetween(boxes) {
  const boxOf = new Int32Array(everyEntity.length).fill(-1);
  for (const [index, box] of boxes.entries()) for (const entity of box.members) boxOf[entity] = index;
  const arrows = new Map();
  for (const [from, box] of boxes.entries()) {
    for (const entity of box.members) {
      for (const edge of outgoing[entity]) {
        const to = boxOf[edges.target[edge]];
        if (to < 0 || to === from) continue;
        const id = from * boxes.length + to;
        if (!arrows.has(id)) arrows.set(id, { from, to, pairs: 0, uses: 0, firm: 0, tolerated: 0 });
        const arrow = arrows.get(id);
        arrow.pairs += 1;
        arrow.uses += edges.count[edge];
        arrow.firm += edges.firm[edge];
        arrow.tolerated += edges.tolerated[edge] ?? 0;
      }
    }
  }
  return [...arrows.values()];
}

// The members that say most about a group: large ones with many links inside it, or many users.
export function keyMembers(group) {
  if (group.keyMembers) return group.keyMembers;
  const inside = new Set(group.members);
  const isOwn = (edge) =>
    inside.has(edges.source[edge]) && inside.has(edges.target[edge]) && edges.kinds[edges.kind[edge]] !== "reexport";
  function weight(entity) {
    const [users, used] = [incoming[entity], outgoing[entity]];
    return (1 + sum(users, isOwn) + sum(used, isOwn) + Math.sqrt(users.length)) * Math.sqrt(entities.loc[entity]);
  }
  const best = group.members.map((entity) => [weight(entity), entity]).sort((a, b) => b[0] - a[0]);
  const byLabel = Map.groupBy(best.slice(0, 10), ([, entity]) => entities.label[entity]);
  group.keyMembers = [...byLabel.values()].slice(0, 3).map(([[, entity]]) => entity);
  return group.keyMembers;
}
