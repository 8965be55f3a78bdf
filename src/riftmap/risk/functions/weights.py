"""The weights of the function model's terms, as benchmarks/function_weights.py fits and prints them."""

CODE_WEIGHTS = {
    "lines": 0.52,
    "references": 0.491,
    "has_branches": 0.402,
    "cognitive": 0.102,
    "callers": 0.139,
    "callees": 0.155,
}
HISTORY_WEIGHTS = {
    "lines": 0.721,
    "references": 0.374,
    "has_branches": 0.379,
    "cognitive": 0.073,
    "callers": 0.07,
    "callees": 0.043,
    "own_changes": 0.369,
    "own_fixes": 0.137,
    "fresh_share": 0.577,
    "file_changes": 0.15,
    "file_fixes": 0.153,
    "folder_fixes": 0.375,
}
