// Long lists, which draw only the rows that someone has asked to see.

import { html, number } from "./dom.js";

// Fills `parent` with the first rows, and returns the button that adds more.
function paged(parent, rows, draw, first) {
  let shown = 0;
  const button = html("button", { type: "button", class: "more", click: () => extend(Math.max(2 * shown, 50)) });
  function extend(count) {
    parent.append(...rows.slice(shown, shown + count).map(draw));
    shown = Math.min(rows.length, shown + count);
    button.textContent = `Show more (${number(rows.length - shown)} left)`;
    button.hidden = shown === rows.length;
  }
  extend(first);
  return button;
}

export function longList(rows, draw, first = 10) {
  const list = html("ul", { class: "rows" });
  const more = paged(list, rows, (row) => html("li", {}, draw(row)), first);
  return html("div", {}, list, more);
}

function sortedRows(rows, column, descending) {
  const order = (a, b) => (a < b ? -1 : Number(a > b)) * (descending ? -1 : 1);
  const keyed = rows.map((row) => [column.key(row), row]);
  keyed.sort(([a], [b]) => (a == null) - (b == null) || order(a, b));
  return keyed.map(([, row]) => row);
}

// A column has a `title`, a `cell` function, and perhaps a `key` to sort by, a `meaning` and a `kind` (a class).
// `sort` is a column's title, after a minus sign for descending order.
export function table(columns, rows, { first = 25, sort = "", onSort } = {}) {
  const frame = html("div");
  function heading(column) {
    const direction = { [column.title]: "ascending", [`-${column.title}`]: "descending" }[sort];
    const descendsNext = direction ? direction === "ascending" : column.kind?.includes("number");
    function click() {
      sort = (descendsNext ? "-" : "") + column.title;
      onSort?.(sort);
      draw();
      frame.querySelector("[aria-sort] button").focus();
    }
    const text = column.key ? html("button", { type: "button", click }, column.title) : column.title;
    return html("th", { scope: "col", class: column.kind, title: column.meaning, "aria-sort": direction }, text);
  }
  function line(row) {
    const cells = columns.map((column) => html("td", { class: column.kind }, column.cell(row)));
    return html("tr", {}, cells);
  }
  function draw() {
    const by = columns.find((column) => column.key && column.title === sort.replace(/^-/, ""));
    const body = html("tbody");
    const more = paged(body, by ? sortedRows(rows, by, sort.startsWith("-")) : rows, line, first);
    const grid = html("table", {}, html("thead", {}, html("tr", {}, columns.map(heading))), body);
    frame.replaceChildren(html("div", { class: "scroll" }, grid), more);
  }
  draw();
  return frame;
}

export function numberColumn(title, key, meaning, format = number) {
  return { title, key, meaning, kind: "number", cell: (row) => format(key(row)) };
}

// A column that a narrow screen does without.
export function optional(column) {
  return { ...column, kind: `${column.kind ?? ""} optional` };
}
