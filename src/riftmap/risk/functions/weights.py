"""The weights of the function model's terms, as benchmarks/function_weights.py fits and prints them."""

CODE_WEIGHTS = {"lines": 0.6, "references": 0.5, "has_branches": 0.4}
HISTORY_WEIGHTS = {
    "lines": 0.6,
    "references": 0.4,
    "has_branches": 0.4,
    "own_changes": 0.4,
    "own_fixes": 0.2,
    "fresh_share": 0.6,
    "file_changes": 0.2,
    "file_fixes": 0.1,
    "folder_fixes": 0.35,
}
