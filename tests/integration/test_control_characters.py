"""Users' text cannot steer a terminal, or reorder what stands around it."""
import json

import pytest

BIDI_CONTROLS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
CONTROLS = BIDI_CONTROLS + "\x1b\x9b\u2028"
# Scripts that run from right to left are text, and so is the joiner that Persian needs.
WORDS = "\u05e9\u05dc\u05d5\u05dd \u0645\u06cc\u200c\u0631\u0648\u0645"
LABEL = f"{WORDS} a{CONTROLS}z"


def assert_neutral(*texts):
    for text in texts:
        assert WORDS in text and not set(text) & set(CONTROLS)


def test_in_a_terminal(uop, daemon):
    failed = uop("measure", f'.error "{LABEL}"', "--label", LABEL)
    [job] = daemon.get("/v1/jobs?limit=1")["jobs"]
    shown = uop("show", job["id"])
    assert_neutral(failed.stderr, shown.stdout, shown.stderr, uop("jobs", "--limit=1").stdout)
    assert job["request"]["label"] == LABEL


def test_in_files(uop):
    item = json.dumps({"asm": "bad", "label": LABEL}).encode()
    assert_neutral(uop("batch", "--format", "csv", stdin=item).stdout)
    line = uop("batch", stdin=item).stdout
    assert line.isascii() and json.loads(line)["request"]["label"] == LABEL


def test_in_a_refusal(daemon):
    assert_neutral(daemon.call("POST", "/v1/measurements", {LABEL: 1}).json["detail"])


@pytest.mark.parametrize("control", BIDI_CONTROLS, ids=ascii)
def test_a_user_is_not_named_with_one(daemon, control):
    assert daemon.call("POST", "/v1/tokens", {"user": f"ann{control}"}).status == 400
