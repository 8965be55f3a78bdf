// The two hierarchies, of packages and of modules, and the few boxes that stand for one of their groups.

import {
  edges,
  entities,
  entityKey,
  everyEntity,
  fileOf,
  files,
  incoming,
  outgoing,
  ROOT_PACKAGE,
  report,
  shortName,
} from "./data.js";
import { number, sum } from "./dom.js";

// `kind` is "root", "branch", "own" (what lies directly in a branch), "file", "entity", "rest" or "outside".
function newGroup(tree, parent, kind, key, name) {
  const group = { tree, parent, kind, key, name, children: [], members: [], loc: 0 };
  tree.byKey.set(key, group);
  return group;
}

function childOf(parent, kind, key, name) {
  const known = parent.tree.byKey.get(key);
  if (known) return known;
  const child = newGroup(parent.tree, parent, kind, key, name);
  parent.children.push(child);
  return child;
}

// For each way to group: an entity's home, and the steps from the root to that home, as [key, name].
const GROUPINGS = {
  packages: {
    home: (entity) => entities.package[entity],
    steps(name, entity) {
      const hasFolders =
        name.includes("/") || !["java", "csharp", "python"].includes(files.language[entities.file[entity]]);
      const separator = hasFolders ? "/" : ".";
      const parts = name === ROOT_PACKAGE ? [] : name.split(separator).filter(Boolean);
      return parts.map((_, depth) => parts.slice(0, depth + 1).join(separator)).map((path) => [path, path]);
    },
  },
  modules: {
    home: (entity) => entities.module[entity],
    steps(module) {
      const { path } = report.modules[module];
      return path.map((name, depth) => [path.slice(0, depth + 1).join(" > "), name]);
    },
  },
};

function buildTree(by) {
  const tree = { by, byKey: new Map(), homes: new Map() };
  const root = newGroup(tree, null, "root", "", report.project.name);
  const { home, steps } = GROUPINGS[by];
  const inFocusFirst = everyEntity.toSorted((a, b) => entities.in_focus[b] - entities.in_focus[a]);
  const branches = new Map();
  for (const entity of inFocusFirst) {
    const side = entities.in_focus[entity] ? "" : "outside:";
    const id = side + home(entity);
    if (!branches.has(id)) {
      let group = side ? childOf(root, "outside", side, "outside the focus") : root;
      for (const [key, name] of steps(home(entity), entity)) group = childOf(group, "branch", side + key, name);
      branches.set(id, childOf(group, "own", `${group.key}:own`, group === root ? ROOT_PACKAGE : group.name));
      if (!tree.homes.has(home(entity))) tree.homes.set(home(entity), branches.get(id).key);
    }
    const [own, path] = [branches.get(id), fileOf(entity)];
    const file = childOf(own, "file", `${own.key}:${path}`, path.slice(path.lastIndexOf("/") + 1));
    const leaf = childOf(file, "entity", `:${entityKey[entity]}`, shortName(entity));
    leaf.entity = entity;
    for (let group = leaf; group; group = group.parent) {
      group.members.push(entity);
      group.loc += entities.loc[entity];
    }
  }
  tree.root = withoutChains(root);
  return tree;
}

// A file with one entity is that entity, and a branch with one branch is that branch. Any other group takes over the
// children of its only child. A group that is gone points to the `same` one that is left.
function withoutChains(group) {
  group.children = group.children.map(withoutChains).sort((a, b) => b.loc - a.loc);
  const only = group.children.length === 1 ? group.children[0] : null;
  if (only && (group.kind === "file" || (group.kind === "branch" && only.kind === "branch"))) {
    group.same = only;
    return only;
  }
  if (only?.children.length) {
    group.children = only.children;
    only.same = group;
  }
  for (const child of group.children) child.parent = group;
  return group;
}

const trees = {};

export function treeOf(by) {
  trees[by] ??= buildTree(by);
  return trees[by];
}

export function findGroup(by, key) {
  const tree = treeOf(by);
  const rest = /^(.*):after(\d+)$/s.exec(key);
  if (rest && !tree.byKey.has(key)) {
    const parent = findGroup(by, rest[1]);
    return parent && parent.children.length > Number(rest[2]) ? restOf(parent, Number(rest[2])) : undefined;
  }
  let group = tree.byKey.get(key);
  while (group?.same) group = group.same;
  return group;
}

const homeGroup = (by, home) => (treeOf(by).homes.has(home) ? findGroup(by, treeOf(by).homes.get(home)) : undefined);
export const packageGroup = (name) => homeGroup("packages", name);
export const moduleGroup = (module) => homeGroup("modules", module);

// The smaller children of a group, as one group.
function restOf(parent, after) {
  const children = parent.children.slice(after);
  const rest = newGroup(
    parent.tree,
    parent,
    "rest",
    `${parent.key}:after${after}`,
    `${number(children.length)} smaller`,
  );
  const members = children.flatMap((child) => child.members);
  return Object.assign(rest, { children, members, loc: sum(children, (child) => child.loc) });
}

// At most `limit` boxes that cover `group`. While there is room, a box that dwarfs the others is shown by its parts.
export function boxesOf(group, limit) {
  if (group.children.length > limit) return [...group.children.slice(0, limit - 1), restOf(group, limit - 1)];
  let boxes = group.children;
  const inside = boxes.filter((box) => box.kind !== "outside");
  const total = sum(inside, (box) => box.loc);
  for (;;) {
    const room = limit - boxes.length + 1;
    const opens = (box) => {
      const hasGroups = box.children.some((child) => child.kind === "branch");
      if (box.kind === "outside" || !box.children.length) return false;
      if (box.loc > 0.5 * total && (hasGroups || box.loc === total)) return room >= Math.min(box.children.length, 8);
      return hasGroups && box.loc > 0.25 * total && box.children.length <= room;
    };
    const large = boxes.find(opens);
    if (!large) return boxes;
    const parts =
      large.children.length > room ? [...large.children.slice(0, room - 1), restOf(large, room - 1)] : large.children;
    boxes = [...boxes.filter((box) => box !== large), ...parts].sort((a, b) => b.loc - a.loc);
  }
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

// How a group's members spread over the other hierarchy: [package or module, members], most first.
export function spreadOf(group) {
  const { home } = GROUPINGS[group.tree.by === "packages" ? "modules" : "packages"];
  const counts = new Map();
  for (const entity of group.members) counts.set(home(entity), (counts.get(home(entity)) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

// The members that say most about a group: large ones with many users.
export function keyMembers(group) {
  const weight = (entity) => (1 + incoming[entity].length) * Math.sqrt(entities.loc[entity]);
  return group.members.toSorted((a, b) => weight(b) - weight(a)).slice(0, 3);
}
