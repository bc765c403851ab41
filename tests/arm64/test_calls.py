"""Calls on AArch64: its ABI, its relocations and its thread-local data."""
import pytest

from calling import FUNCTIONS, VALUES, build

COMPILER = "aarch64-linux-gnu-gcc"
BRIEF = {"budget_ms": 200}


@pytest.mark.parametrize("flags, calls", [
    (("-shared", "-fPIC"), VALUES),
    (("-no-pie", "-fno-pie"), ["count_in_thread(3)", "use_library(str[5]=65, 2)"])])
def test_each_kind_of_file_computes_as_in_a_program(daemon, tmp_path, flags, calls):
    built = build(COMPILER, tmp_path, FUNCTIONS, *flags)
    for call in calls:
        assert daemon.result(object=built, call=call, **BRIEF)["returned"]["value"] == VALUES[call]


def test_a_failure_names_its_cause(daemon, tmp_path):
    built = build(COMPILER, tmp_path, FUNCTIONS, "-shared", "-fPIC")
    for call, words in [("dot(f32[64], f32[32], 64)", "past the end of argument 2"),
                        ("ask_kernel()", "getppid, called from ask_kernel")]:
        assert words in daemon.error(object=built, call=call, **BRIEF)["detail"]
