"""The canonical metrics, and what each family of tables calls them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Metric:
    """`aliases` are headers that mean this metric in whatever table they stand."""

    name: str
    group: str
    description: str
    aliases: tuple[str, ...]


@dataclass(frozen=True)
class Family:
    """Tables with two of the headers in `marks`. `meanings` holds the headers that mean something else elsewhere."""

    name: str
    title: str
    unit: str
    marks: str
    meanings: Mapping[str, str] = field(default_factory=dict)


# group: {name: (description, aliases)}
_GROUPS = {
    "size": {
        "loc": (
            "lines of code",
            "CountLineCode numberOfLinesOfCode LOC_TOTAL total_loc sloc nloc ncloc lines_of_code",
        ),
        "bytecode_loc": ("bytecode instructions, fields and methods", ""),
        "lines": ("lines, with blanks and comments", "CountLine NUMBER_OF_LINES"),
        "executable_lines": ("executable lines", "CountLineCodeExe lOCode LOC_EXECUTABLE executable_loc"),
        "declaration_lines": ("lines of declarations", "CountLineCodeDecl"),
        "comment_lines": ("comment lines", "CountLineComment lOComment LOC_COMMENTS comment_loc"),
        "blank_lines": ("blank lines", "CountLineBlank lOBlank LOC_BLANK blank_loc"),
        "mixed_lines": ("lines with code and a comment", "locCodeAndComment lOCodeAndComment code_and_comment_loc"),
        "statements": ("statements", "CountStmt"),
        "wmc": ("methods", "CountDeclMethod numberOfMethods totalMethodsQty totalMethods methods nom"),
        "npm": ("public methods", "CountDeclMethodPublic numberOfPublicMethods publicMethodsQty publicMethods"),
        "private_methods": ("private methods", "CountDeclMethodPrivate numberOfPrivateMethods privateMethodsQty"),
        "protected_methods": ("protected methods", "CountDeclMethodProtected protectedMethodsQty"),
        "static_methods": ("static methods", "CountDeclClassMethod staticMethodsQty"),
        "fields": ("fields", "numberOfAttributes totalFieldsQty totalFields"),
        "static_fields": ("static fields", "CountDeclClassVariable staticFieldsQty"),
        "public_fields": ("public fields", "numberOfPublicAttributes publicFieldsQty"),
        "private_fields": ("private fields", "numberOfPrivateAttributes privateFieldsQty"),
        "parameters": ("parameters", "PARAMETER_COUNT formal_parameters parametersQty"),
        "amc": ("bytecode instructions per method", ""),
        "avg_loc": ("lines of code per method", "AvgLineCode AvgCountLineCode"),
    },
    "complexity": {
        "complexity": ("summed cyclomatic complexity", "SumCyclomatic v(g) cyclomatic_complexity"),
        "max_complexity": ("cyclomatic complexity of the most complex method", "MaxCyclomatic"),
        "avg_complexity": ("cyclomatic complexity per method", "AvgCyclomatic"),
        "max_cc": ("bytecode branches of the most complex method", ""),
        "avg_cc": ("bytecode branches per method", ""),
        "essential_complexity": ("complexity left when structured branches are removed", "ev(g) SumEssential"),
        "design_complexity": ("complexity of the paths that hold calls", "iv(g)"),
        "cyclomatic_density": ("cyclomatic complexity per executable line", ""),
        "normalized_complexity": (
            "cyclomatic complexity per line",
            "normalized_cyclomatic_complexity NORMALIZED_CYLOMATIC_COMPLEXITY",
        ),
        "design_density": ("design complexity as a share of cyclomatic complexity", ""),
        "decision_density": ("conditions per decision", ""),
        "branches": ("branches", "branch_count"),
        "decisions": ("decisions", "decision_count"),
        "conditions": ("conditions", "condition_count"),
        "multiple_conditions": ("multiple conditions", "multiple_condition_count"),
        "max_nesting": ("levels of nesting", "MaxNesting_Max maxNestedBlocksQty maxNestedBlocks"),
    },
    "coupling": {
        "cbo": ("classes that it uses or that use it", "cboModified"),
        "ca": ("classes that use it", "fanIn"),
        "ce": ("classes that it uses", "fanOut CountClassCoupled"),
        "rfc": ("methods that it defines or calls", ""),
        "moa": ("fields whose type is one of the project's classes", ""),
        "call_pairs": ("calls to other procedures", ""),
    },
    "cohesion": {
        "lcom": ("method pairs that share no field, less those that share one", ""),
        "lcom3": ("lack of cohesion, from 0 to 2", ""),
        "lcom_percent": ("lack of cohesion, in percent", "PercentLackOfCohesion"),
        "cam": ("likeness of its methods' parameter types", ""),
        "dam": ("share of fields that are private or protected", ""),
    },
    "inheritance": {
        "dit": ("levels of inheritance", "MaxInheritanceTree"),
        "noc": ("direct subclasses", "CountClassDerived"),
        "mfa": ("share of methods that are inherited", ""),
        "ic": ("ancestors that it is coupled to", ""),
        "cbm": ("methods coupled to inherited ones", ""),
        "inherited_methods": ("inherited methods", "numberOfMethodsInherited"),
        "inherited_fields": ("inherited fields", "numberOfAttributesInherited"),
    },
    "halstead": {
        "operators": ("operators", "total_Op NUM_OPERATORS total_operators"),
        "operands": ("operands", "total_Opnd NUM_OPERANDS total_operands"),
        "unique_operators": ("distinct operators", "uniq_Op NUM_UNIQUE_OPERATORS"),
        "unique_operands": ("distinct operands", "uniq_Opnd NUM_UNIQUE_OPERANDS"),
        "halstead_length": ("operators and operands", ""),
        "halstead_vocabulary": ("distinct operators and operands", ""),
        "halstead_volume": ("Halstead's volume", ""),
        "halstead_level": ("Halstead's program level", ""),
        "halstead_difficulty": ("Halstead's difficulty", ""),
        "halstead_content": ("Halstead's intelligent content", ""),
        "halstead_effort": ("Halstead's effort", ""),
        "halstead_error": ("Halstead's estimate of errors", "HALSTEAD_ERROR_EST halstead_bugs delivered_bugs"),
        "halstead_time": ("Halstead's programming time", "HALSTEAD_PROG_TIME"),
    },
    "history": {
        "commits": ("commits that changed it", "COMM numberOfVersionsUntil revisions"),
        "fixes": ("earlier commits that fixed a bug in it", "numberOfFixesUntil"),
        "refactorings": ("commits that refactored it", "numberOfRefactoringsUntil"),
        "authors": ("people who have changed it", "DDEV numberOfAuthorsUntil"),
        "active_authors": ("people who changed it in this release", "ADEV"),
        "minor_authors": ("people with under 5% of its commits", "MINOR_COMMIT"),
        "major_authors": ("people with over 5% of its commits", "MAJOR_COMMIT"),
        "minor_line_authors": ("people who wrote under 5% of its lines", "MINOR_LINE"),
        "major_line_authors": ("people who wrote over 5% of its lines", "MAJOR_LINE"),
        "ownership": ("share of its commits made by its main author", "OWN_COMMIT"),
        "line_ownership": ("share of its lines written by its main author", "OWN_LINE"),
        "added_lines": ("lines added", "linesAddedUntil lines_added"),
        "deleted_lines": ("lines deleted", "Del_lines linesRemovedUntil lines_deleted lines_removed"),
        "churn": ("lines added and deleted", ""),
        "net_lines": ("lines added less lines deleted", "codeChurnUntil"),
        "age_weeks": ("weeks since it was created", "ageWithRespectTo"),
        "weighted_age_weeks": ("age in weeks, weighted by the lines added", "weightedAgeWithRespectTo"),
        "past_bugs": ("bugs found before this release", "numberOfBugsFoundUntil prior_bugs previous_bugs"),
        "past_nontrivial_bugs": ("non-trivial bugs found before this release", "numberOfNonTrivialBugsFoundUntil"),
        "past_major_bugs": ("major bugs found before this release", "numberOfMajorBugsFoundUntil"),
        "past_critical_bugs": ("critical bugs found before this release", "numberOfCriticalBugsFoundUntil"),
        "past_priority_bugs": ("urgent bugs found before this release", "numberOfHighPriorityBugsFoundUntil"),
    },
}

METRICS = {
    name: Metric(name, group, description, tuple(aliases.split()))
    for group, metrics in _GROUPS.items()
    for name, (description, aliases) in metrics.items()
}

_HALSTEAD = {"n": "length", "v": "volume", "l": "level", "d": "difficulty", "i": "content", "e": "effort"}
_HALSTEAD |= {"b": "error", "t": "time"}

# The first that fits is taken.
FAMILIES = (
    Family(
        "ck",
        "CK",
        "class",
        "cboModified nosi returnQty returnsQty loopQty totalMethodsQty totalMethods uniqueWordsQty lcom*",
        {"wmc": "complexity", "cbo": "ce", "fanout": "fanout"},
    ),
    Family("jureczko", "PROMISE", "class", "amc cbm lcom3 cam moa dam avg_cc max_cc", {"loc": "bytecode_loc"}),
    Family(
        "aeeem",
        "AEEEM",
        "class",
        "numberOfLinesOfCode numberOfAttributesInherited numberOfMethodsInherited numberOfPrivateAttributes",
        {"wmc": "complexity"},
    ),
    Family("aeeem_change", "AEEEM change metrics", "class", "numberOfVersionsUntil linesAddedUntil codeChurnUntil"),
    Family("jira", "JIRA", "file", "COMM ADEV DDEV OWN_LINE OWN_COMMIT"),
    Family("understand", "Understand", "file", "CountLine CountLineCode CountStmt SumCyclomatic CountDeclMethod"),
    Family(
        "nasa_promise",
        "NASA, as in PROMISE",
        "procedure",
        "v(g) ev(g) iv(g) uniq_Op uniq_Opnd lOCode",
        {letter: f"halstead_{measure}" for letter, measure in _HALSTEAD.items()},
    ),
    Family("nasa_mdp", "NASA MDP", "procedure", "LOC_TOTAL LOC_EXECUTABLE NUM_OPERANDS HALSTEAD_PROG_TIME"),
    Family("softlab", "Softlab", "procedure", "total_loc executable_loc blank_loc formal_parameters"),
    Family("riftmap", "riftmap", "class", "language max_complexity"),
)
OTHER = Family("other", "no known family", "class", "")


def header_key(header: str) -> str:
    """A header without the case, spaces and punctuation in which copies of one table differ."""
    return re.sub(r"[^\w*]|_", "", header.casefold())


_BY_KEY = {header_key(alias): metric.name for metric in METRICS.values() for alias in (metric.name, *metric.aliases)}


def family_of(headers: Iterable[str]) -> Family:
    keys = {_plain_key(header) for header in headers}
    return next((f for f in FAMILIES if len(keys.intersection(map(header_key, f.marks.split()))) >= 2), OTHER)


def canonical(header: str, family: Family = OTHER) -> str | None:
    """The metric that `header` means in a table of `family`, if it is a known one."""
    key = _plain_key(header)
    return family.meanings.get(key) or _BY_KEY.get(key)


def describe(metric: str) -> str:
    """A metric in plain words. An unknown one is described by its own name."""
    return METRICS[metric].description if metric in METRICS else metric


def _plain_key(header: str) -> str:
    return header_key(header).removeprefix("ckoo")  # some copies of AEEEM put this before its static metrics
