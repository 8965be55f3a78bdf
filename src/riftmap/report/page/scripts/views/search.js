// One search box for entities, files, packages and modules. Arrow keys choose, and Enter opens.

import { entities, everyEntity, fileOf, report, shortName } from "../base/data.js";
import { html } from "../base/dom.js";
import { moduleGroup, packageGroup } from "../base/groups.js";
import { entityAddress, groupAddress } from "../base/links.js";

const MOST_MATCHES = 12;

function searchIndex() {
  const entry = (name, note, more, href) => {
    const lower = name.toLowerCase();
    return { name, note, href, lower, text: `${lower} ${more.toLowerCase()}` };
  };
  const packages = [...new Set(entities.package)].filter(Boolean);
  return [
    ...everyEntity.map((entity) =>
      entry(shortName(entity), fileOf(entity), `${entities.name[entity]} ${fileOf(entity)}`, () =>
        entityAddress(entity),
      ),
    ),
    ...packages.map((name) => entry(name, "package", "", () => groupAddress("packages", packageGroup(name)))),
    ...report.modules.map(({ name }, module) =>
      entry(name, "module", "", () => groupAddress("modules", moduleGroup(module))),
    ),
  ];
}

function bestMatches(index, query) {
  const words = query.split(/\s+/);
  function closeness({ lower }) {
    const ways = [lower === query, lower.endsWith(`.${query}`), lower.startsWith(query), lower.includes(query), true];
    return ways.indexOf(true);
  }
  const matches = index.filter(({ text }) => words.every((word) => text.includes(word)));
  const scored = matches.map((match) => [closeness(match), match]);
  scored.sort((a, b) => a[0] - b[0] || a[1].name.length - b[1].name.length);
  return scored.slice(0, MOST_MATCHES).map(([, match]) => match);
}

export function startSearch(input, list) {
  let index;
  let chosen = 0;
  const options = () => [...list.querySelectorAll("a")];

  function choose(position) {
    chosen = (position + options().length) % options().length;
    for (const [each, option] of options().entries()) option.setAttribute("aria-selected", each === chosen);
    input.setAttribute("aria-activedescendant", `match-${chosen}`);
  }

  function reveal(isOpen) {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  }

  function search() {
    const query = input.value.trim().toLowerCase();
    reveal(query !== "");
    if (!query) return;
    index ??= searchIndex();
    const found = bestMatches(index, query).map(({ name, note, href }, each) =>
      html("a", { id: `match-${each}`, role: "option", tabindex: -1, href: href() }, name, html("small", {}, note)),
    );
    list.replaceChildren(...(found.length ? found : [html("p", { class: "soft" }, "No match.")]));
    choose(0);
  }

  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  input.addEventListener("blur", () => reveal(false));
  input.addEventListener("keydown", (event) => {
    const act = {
      ArrowDown: () => choose(chosen + 1),
      ArrowUp: () => choose(chosen - 1),
      Enter: () => options()[chosen]?.click(),
    };
    if (list.hidden || !act[event.key]) return;
    event.preventDefault();
    act[event.key]();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the list would close before the click
  list.addEventListener("click", () => reveal(false));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    input.select();
    input.focus();
  });
}
