"""Exit statuses."""

PASSED = 0
FOUND = 1  # only `check`: there are new findings
REFUSED = 2  # bad input or usage
CRASHED = 3  # a fault of riftmap's own
