// What the diagram, the matrix and the treemap share: the grouping, the trail of groups, and where a box leads.

import { isFlagged } from "../base/data.js";
import { fitted, fittedPath, html, joined, sum } from "../base/dom.js";
import { treeOf } from "../base/groups.js";
import { entityAddress, switcher } from "../base/links.js";
import { changed, NO_PANEL, route } from "../base/route.js";
import { findBox } from "./boxes.js";

export const flaggedIn = (group) => sum(group.members, isFlagged);

export function groupingOf({ view, by }) {
  if (by === "packages" || by === "modules") return by;
  return view === "overview" ? "modules" : "packages";
}

export function currentGroup(state) {
  const group = findBox(groupingOf(state), state.at ?? "") ?? treeOf(groupingOf(state)).root;
  return group.children.length ? group : (group.parent ?? group);
}

export function fittedLabel(box, label, width, font) {
  return (["branch", "own"].includes(box.kind) ? fittedPath : fitted)(label, width, font);
}

export function boxAddress(box) {
  if (box.kind === "entity") return entityAddress(box.entity);
  const { view } = route();
  return changed({ ...NO_PANEL, view: view === "overview" ? "diagram" : view, by: box.tree.by, at: box.key });
}

export function arrowAddress(from, to) {
  return changed({ ...NO_PANEL, from: from.key, to: to.key });
}

function stepName({ tree, kind, name, parent }) {
  if (kind === "own") return "its own code";
  const continues = tree.by === "packages" && kind === "branch" && parent.kind === "branch";
  return continues ? name.slice(parent.name.length + 1) : name;
}

function trail(group) {
  const steps = [html("strong", { "aria-current": "location" }, stepName(group))];
  for (let above = group.parent; above; above = above.parent) {
    steps.unshift(html("a", { href: boxAddress(above) }, stepName(above)));
  }
  return html("nav", { class: "trail", "aria-label": "Groups around this one" }, joined(steps, " › "));
}

export function toolbar(group, ...more) {
  const choices = { packages: "Declared packages", modules: "Recovered modules" };
  const grouping = switcher("Group by", "by", group.tree.by, choices, { ...NO_PANEL, at: null });
  return html("div", { class: "toolbar" }, trail(group), more, grouping);
}

export function legend(...entries) {
  const items = entries.map(([look, text]) => html("li", {}, html("span", { class: `key ${look}` }), text));
  return html("ul", { class: "legend" }, items);
}
