// The few boxes that stand for a group: which they are, what they are called, and how they are linked.

import { edges, entities, everyEntity, incoming, outgoing, report } from "./data.js";
import { sum } from "./dom.js";
import { restOf } from "./groups.js";

const FEWEST_PARTS = 8;

function partsOf(group, room) {
  return group.children.length > room
    ? [...group.children.slice(0, room - 1), restOf(group, room - 1)]
    : group.children;
}

// At most `limit` boxes that cover `group`. While there is room, a package that dwarfs the others is shown by its
// parts, and so is any group of modules.
export function boxesOf(group, limit) {
  let boxes = partsOf(group, limit);
  const total = sum(boxes, (box) => (box.kind === "outside" ? 0 : box.loc));
  function opens(box) {
    const room = limit - boxes.length + 1;
    const hasGroups = box.children.some((child) => child.kind === "branch");
    if (["outside", "rest"].includes(box.kind) || !box.children.length) return false;
    if (box.loc > 0.5 * total && (hasGroups || box.loc === total))
      return room >= Math.min(box.children.length, FEWEST_PARTS);
    return hasGroups && box.children.length <= room && (box.loc > 0.25 * total || box.tree.by === "modules");
  }
  for (let large = boxes.find(opens); large; large = boxes.find(opens)) {
    const others = boxes.filter((box) => box !== large);
    boxes = [...others, ...partsOf(large, limit - others.length)].sort((a, b) => b.loc - a.loc);
  }
  return boxes;
}

// Each box's name, without the leading packages that most of the boxes share.
export function labelsOf(boxes) {
  const isPackage = (box) => box.tree.by === "packages" && ["branch", "own"].includes(box.kind);
  const names = boxes.filter(isPackage).map((box) => box.name);
  const starts = names.flatMap((name) => [...name.matchAll(/[./]/g)].map(({ index }) => name.slice(0, index + 1)));
  const isCommon = (start) => sum(names, (name) => `${name}${start.at(-1)}`.startsWith(start)) > 0.8 * names.length;
  const [shared = ""] = starts
    .filter((start) => start.length > 5 && isCommon(start))
    .sort((a, b) => b.length - a.length);
  return boxes.map((box) => {
    if (!isPackage(box) || !shared) return box.name;
    if (box.name === shared.slice(0, -1)) return `${box.name.split(/[./]/).at(-1)} (itself)`;
    return box.name.startsWith(shared) ? box.name.slice(shared.length) : box.name;
  });
}

// One arrow for each two boxes of which the first uses the second. `firm` counts the pairs that can make a cycle.
export function arrowsBetween(boxes, ignoredTargets = []) {
  const boxOf = new Int32Array(everyEntity.length).fill(-1);
  for (const [index, box] of boxes.entries()) for (const entity of box.members) boxOf[entity] = index;
  for (const entity of ignoredTargets) boxOf[entity] = -1;
  const arrows = new Map();
  for (const [from, box] of boxes.entries()) {
    for (const entity of box.members) {
      for (const edge of outgoing[entity]) {
        const to = boxOf[edges.target[edge]];
        if (to < 0 || to === from) continue;
        const id = from * boxes.length + to;
        if (!arrows.has(id)) arrows.set(id, { from, to, pairs: 0, uses: 0, firm: 0 });
        const arrow = arrows.get(id);
        arrow.pairs += 1;
        arrow.uses += edges.count[edge];
        arrow.firm += edges.firm[edge];
      }
    }
  }
  return [...arrows.values()];
}

// Entities that most modules use, most used first. Each had to be put in some module, and would draw every arrow there.
export function omnipresentIn(boxes) {
  const least = Math.max(6, report.modules.length / 2);
  const userModules = (entity) => new Set(incoming[entity].map((edge) => entities.module[edges.source[edge]]));
  const isEverywhere = (entity) => incoming[entity].length >= least && userModules(entity).size >= least;
  return boxes
    .flatMap((box) => box.members.filter(isEverywhere))
    .sort((a, b) => incoming[b].length - incoming[a].length);
}

// The members that say most about a group: large ones with many links, most of them inside it.
export function keyMembers(group) {
  const inside = new Set(group.members);
  function weight(entity) {
    const [users, used] = [incoming[entity], outgoing[entity]];
    const own =
      sum(users, (edge) => inside.has(edges.source[edge])) + sum(used, (edge) => inside.has(edges.target[edge]));
    return (1 + own) * Math.sqrt(((1 + own) / (1 + users.length + used.length)) * Math.sqrt(entities.loc[entity]));
  }
  group.keyMembers ??= group.members
    .map((entity) => [weight(entity), entity])
    .sort((a, b) => b[0] - a[0])
    .slice(0, 3)
    .map(([, entity]) => entity);
  return group.keyMembers;
}
