"""Calls on AArch64: its ABI, its relocations and its thread-local data."""
import base64
import gzip

import pytest

from calling import FUNCTIONS, STRUCTURE_VALUES, STRUCTURES, VALUES, build

FILE = "/tmp/functions"


def send(guest, folder, *flags, source=FUNCTIONS):
    built = base64.b64decode(build("aarch64-linux-gnu-gcc", folder, source, *flags))
    guest.write(FILE + ".text", base64.encodebytes(gzip.compress(built)).decode())
    guest.run(f"base64 -d {FILE}.text | gunzip >{FILE}")


def asking_for(call):
    return "-f", FILE, "--call", call, "--mode", "cycles", "--budget-ms", "60"


@pytest.mark.parametrize("flags, calls", [
    (("-shared", "-fPIC"), VALUES),
    (("-no-pie", "-fno-pie"), ["count_in_thread(3)", "use_library(str[5]=65, 2)"])])
def test_each_kind_of_file_computes_as_in_a_program(guest, daemon, tmp_path, flags, calls):
    send(guest, tmp_path, *flags)
    for call in calls:
        assert daemon.result(*asking_for(call))["returned"]["value"] == VALUES[call]


def test_each_kind_of_value_is_passed_and_returned(guest, daemon, tmp_path):
    send(guest, tmp_path, "-shared", "-fPIC", source=STRUCTURES)
    assert {call: daemon.result(*asking_for(call))["returned"]["value"]
            for call in STRUCTURE_VALUES} == STRUCTURE_VALUES


def test_a_failure_names_its_cause(guest, daemon, tmp_path):
    send(guest, tmp_path, "-shared", "-fPIC")
    for call, words in [("dot(f32[64], f32[32], 64)", "past the end of argument 2"),
                        ("ask_kernel()", "getppid, called from ask_kernel")]:
        assert words in daemon.error(*asking_for(call))["detail"]
