"""The weights of the function model's terms, as benchmarks/function_weights.py fits and prints them."""

CODE_WEIGHTS = {"lines": 0.7}
HISTORY_WEIGHTS = {"lines": 0.7}
