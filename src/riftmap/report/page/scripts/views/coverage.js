// What the report stands on: what was read, left out or not resolved.

import { files, report } from "../base/data.js";
import { breakable, bullets, card, counted, html, number, soft, sum } from "../base/dom.js";
import { place } from "../base/links.js";
import { longList, numberColumn, table } from "../base/table.js";

function omissions(omitted) {
  const byReason = [...Map.groupBy(omitted, (each) => each.reason)];
  const line = ({ path, detail }) => [html("code", {}, breakable(path)), " ", html("span", { class: "soft" }, detail)];
  return longList(byReason, ([reason, paths]) => {
    const summary = html("summary", {}, html("strong", {}, reason), ` ${counted(paths.length, "path")}`);
    return html("details", { open: omitted.length <= 10 || byReason.length === 1 }, summary, longList(paths, line));
  });
}

function namesTable(names) {
  const columns = [
    { title: "Name", key: (each) => each.name, cell: (each) => breakable(each.name) },
    numberColumn("Uses", (each) => each.count),
    { title: "First use", cell: (each) => place(each.file, each.line) },
  ];
  return names.length ? table(columns, names, { first: 10 }) : soft("None.");
}

export function coverageView() {
  const { references, resolved, skipped, partial, unresolved, libraries, notes } = report.coverage;
  const languages = [...Map.groupBy(files.path.keys(), (file) => files.language[file])];
  languages.sort(([, one], [, other]) => other.length - one.length);
  const columns = [
    { title: "Language", cell: ([language]) => language },
    numberColumn("Files", ([, members]) => members.length),
    numberColumn("Lines of code", ([, members]) => sum(members, (file) => files.loc[file])),
  ];
  const names = report.coverage.unresolved_names;
  const listed =
    names > unresolved.length ? ` The ${unresolved.length} most used of ${number(names)} names are listed.` : "";
  return [
    card("What was read", "The code was parsed, not built or run.", table(columns, languages), bullets(notes)),
    card(
      `Parsed only in part: ${number(partial.length)}`,
      "What parsed was kept, so these files may lack some classes or dependencies.",
      partial.length ? omissions(partial) : soft("None."),
    ),
    card(
      `Left out: ${number(skipped.length)}`,
      "Add tests with --with-tests, and generated and vendored code too with --all-files.",
      skipped.length ? omissions(skipped) : soft("None."),
    ),
    card(
      `Unresolved references: ${number(references - resolved)} of ${number(references)}`,
      `Names whose definition was not found. They make no dependency, since riftmap does not guess. A ? stands for a value of unknown type.${listed}`,
      namesTable(unresolved),
    ),
    card("Outside libraries", "Imported code that is not part of this tree.", namesTable(libraries)),
  ];
}
