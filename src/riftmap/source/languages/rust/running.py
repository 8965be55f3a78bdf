"""What `cargo test`, rstest and Rust itself run without a reference."""

from riftmap.model.marks import Mark
from riftmap.source.spec.running import Extent, RunningSign

_CASE = r"#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck|proptest|wasm_bindgen_test)\b"

RUNNING = (
    RunningSign(Mark.BLOCK, Extent.BLOCK, r"^\w*test!\s*[({]\s*(\w+),", in_tests=True),
    RunningSign(Mark.CASE, Extent.HEAD, _CASE),
    RunningSign(Mark.APART, Extent.HEAD, r"#\[bench\b"),
    RunningSign(Mark.FIXTURE, Extent.HEAD, r"#\[fixture\b"),
    RunningSign(Mark.ASKS, Extent.HEAD, r"#\[(?:rstest|fixture)\b[^{}]{0,2000}?\bfn \w+\(([^{]*)"),
    RunningSign(Mark.LAUNCHES, Extent.LINE, r"cargo_bin|CARGO_BIN_EXE_|Command::new\(", in_tests=True),
    RunningSign(Mark.OVERRIDES, Extent.BLOCK, r"impl\b[^{;]{0,400}\sfor\s[^{;]{0,800}\{"),
    RunningSign(Mark.DISCOVERED, Extent.HEAD, r"#\[proc_macro"),
    RunningSign(Mark.MAIN, Extent.NAME, r"main"),
)
