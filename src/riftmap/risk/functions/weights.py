"""The weights of the function model's terms, as benchmarks/function_weights.py fits and prints them."""

CODE_WEIGHTS = {
    "lines": 0.518,
    "references": 0.493,
    "has_branches": 0.413,
    "cognitive": 0.102,
    "callers": 0.14,
    "callees": 0.151,
}
HISTORY_WEIGHTS = {
    "lines": 0.581,
    "references": 0.336,
    "has_branches": 0.318,
    "cognitive": 0.041,
    "callers": 0.059,
    "callees": 0.035,
    "own_changes": 0.294,
    "own_fixes": 0.113,
    "fresh_share": 0.619,
    "file_changes": 0.125,
    "file_fixes": 0.058,
    "folder_fixes": 0.236,
    "topic_fixes": 1.732,
    "rare_words": 0.205,
}
