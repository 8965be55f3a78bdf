// Draws the view and the panel that the address names, and again whenever it changes.

import { report } from "./base/data.js";
import { html } from "./base/dom.js";
import { address, changed, NO_PANEL, route } from "./base/route.js";
import { cyclesView, movesView } from "./views/changes.js";
import { coverageView } from "./views/coverage.js";
import { panelFor } from "./views/detail.js";
import { matrixView } from "./views/matrix.js";
import { overviewView } from "./views/overview.js";
import { riskView } from "./views/risk.js";
import { startSearch } from "./views/search.js";
import { similarView } from "./views/similar.js";
import { diagramView } from "./views/structure.js";
import { treemapView } from "./views/treemap.js";

const VIEWS = new Map([
  ["overview", { title: "Overview", draw: overviewView, fitsWidth: true }],
  ["diagram", { title: "Diagram", draw: diagramView, fitsWidth: true, showsGroup: true }],
  ["matrix", { title: "Matrix", draw: matrixView, showsGroup: true }],
  ["treemap", { title: "Treemap", draw: treemapView, fitsWidth: true, showsGroup: true }],
  ["risk", { title: "Risk", draw: riskView }],
  ["cycles", { title: "Cycles", draw: cyclesView }],
  ["moves", { title: "Moves", draw: movesView }],
  ["similar", { title: "Similar", draw: similarView }],
  ["coverage", { title: "Coverage", draw: coverageView }],
]);

const [stage, panel, tabs] = ["view", "panel", "tabs"].map((id) => document.getElementById(id));
const drawn = { view: null, room: 0, opener: null };
const viewKey = () => changed(NO_PANEL);

function drawTabs(current, { by, at }) {
  const links = [...VIEWS].map(([view, { title, showsGroup }]) => {
    const href = address(showsGroup ? { view, by, at } : { view });
    return html("a", { href, "aria-current": view === current && "page" }, title);
  });
  tabs.replaceChildren(...links);
}

// The width inside a card while the panel is closed. An open panel only scales a picture, so that nothing jumps.
function roomInCard() {
  const { paddingLeft } = getComputedStyle(tabs);
  return tabs.clientWidth - 4 * Number.parseFloat(paddingLeft) - 4;
}

function drawView(state) {
  const name = VIEWS.has(state.view) ? state.view : "overview";
  const { draw, fitsWidth } = VIEWS.get(name);
  const [isNew, room] = [drawn.view !== viewKey(), roomInCard()];
  if (!isNew && (!fitsWidth || room === drawn.room)) return;
  const { riftmap, project } = report;
  const footer = html("footer", {}, `riftmap ${riftmap}`, project.commit && ` · commit ${project.commit.slice(0, 10)}`);
  drawTabs(name, state);
  const { warning } = report.coverage;
  const unread = warning ? html("p", { class: "banner warning", role: "note" }, warning) : null;
  stage.replaceChildren(html("div", { class: "cards" }, unread, draw({ ...state, view: name }, room)), footer);
  if (isNew && drawn.view !== null) stage.focus({ preventScroll: true });
  if (isNew && name !== "overview") window.scrollTo(0, 0);
  if (isNew && state.cycle) document.getElementById(`cycle-${state.cycle}`)?.scrollIntoView({ block: "center" });
  Object.assign(drawn, { view: viewKey(), room });
}

function drawPanel(state) {
  const content = panelFor(state);
  panel.hidden = !content;
  panel.replaceChildren(html("div", {}, content));
  for (const link of stage.querySelectorAll(".chosen")) link.classList.remove("chosen");
  const openers = content ? stage.querySelectorAll(`a[href="${CSS.escape(changed({}))}"]`) : [];
  for (const link of openers) link.classList.add("chosen");
}

function drawPage() {
  const wasOpen = !panel.hidden;
  if (stage.contains(document.activeElement)) drawn.opener = document.activeElement;
  drawView(route());
  drawPanel(route());
  panel.scrollTop = 0;
  if (!panel.hidden) panel.focus({ preventScroll: true });
  else if (wasOpen) drawn.opener?.focus({ preventScroll: true });
}

function switchTheme() {
  const root = document.documentElement;
  const current = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = current === "dark" ? "light" : "dark";
}

window.addEventListener("hashchange", drawPage);
window.addEventListener("resize", () => drawView(route()));
window.addEventListener("remembered", () => {
  drawn.view = viewKey();
  drawPanel(route());
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !panel.hidden && !event.target.matches("input")) location.hash = viewKey();
});
document.getElementById("theme").addEventListener("click", switchTheme);
startSearch(document.getElementById("search"), document.getElementById("found"));
drawPage();
