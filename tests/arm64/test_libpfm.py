"""Debian 13's libpfm, which looks in sysfs for the PMU of each table."""
import pytest

from figures import exactly
from guest import Daemon, build_folder

NEWER = "LD_LIBRARY_PATH=/opt/libpfm"

pytestmark = pytest.mark.skipif(not (build_folder() / "root/opt/libpfm").exists(),
                                reason="no apt source of this machine is a Debian mirror")


@pytest.mark.parametrize("name", ["test_encode", "test_mapping_shipped"])
def test_the_unit_tests_pass(guest, name):
    finished = guest.attempt(f"cd /tmp && {NEWER} UOPD_SOURCE_DIR=/source /unit/{name}")
    assert finished.status == 0 and "PASSED" in finished.output, finished.output


def test_the_mappings_have_the_same_codes_and_count(guest, daemon):
    with Daemon(guest, environment=NEWER) as newer:
        assert "/opt/libpfm/" in guest.run(f"cat /proc/{newer.pid}/maps")
        # Each mapping's hash covers its codes.
        assert newer.document("mapping", "list") == daemon.document("mapping", "list")
        assert newer.document("host")["mapping_errors"] == []
        result = newer.result("add x0, x0, x1; mul x2, x2, x3", "--events", "inst_retired")
        assert result["cycles"] == result["events"]["inst_retired"] == exactly(2)
