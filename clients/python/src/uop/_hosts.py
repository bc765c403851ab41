"""Finds a daemon as `uop` does: from arguments, then the hosts file, then the environment."""
from __future__ import annotations

import configparser
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ._errors import ConfigError

DEFAULT_SOCKET = "/run/uopd/uopd.sock"
KEYS = ("address", "token", "token-file", "ca-cert", "ssh-program")
MAX_FILE_BYTES = 1 << 20
SYNTAX_ERRORS = {
    configparser.ParsingError: "write [NAME], or KEY = VALUE",
    configparser.MissingSectionHeaderError: "put a host's name, such as [skx], before its settings",
    configparser.DuplicateSectionError: "an earlier host has this name",
    configparser.DuplicateOptionError: "this host has this key already",
}
# A comment starts a line, or follows white space outside quotes. configparser knows no quotes.
QUOTED_OR_COMMENT = re.compile(r"""(?<![^ \t=])("[^"]*"?|'[^']*'?)|(?<![^ \t])[#;].*""")


@dataclass(frozen=True)
class Settings:
    address: str
    token: str = field(repr=False)
    ca_cert: str | None
    ssh_program: str


class HostsFile:
    """No message quotes the file, since any part of it may be a misplaced token."""

    def __init__(self) -> None:
        folder = os.environ.get("XDG_CONFIG_HOME", "")
        self.path = Path(folder if folder.startswith("/") else Path.home() / ".config", "uop/hosts")

    def read(self) -> dict[str, dict[str, str]]:
        try:
            with open(self.path, "rb") as file:
                mode, content = os.fstat(file.fileno()).st_mode, file.read(MAX_FILE_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise ConfigError(f"cannot read {self.path}: {error.strerror}") from None
        if len(content) > MAX_FILE_BYTES:
            raise ConfigError(f"{self.path} is over the limit of 1 MiB")
        lines = [self._clean(*numbered) for numbered in enumerate(content.splitlines(), 1)]
        parser = self._parse(lines)
        # Each line that is not blank became a section or a setting, in order.
        numbers = (number for number, line in enumerate(lines, 1) if line)
        hosts = {name: self._host(parser.items(name), numbers) for name in parser.sections()}
        if mode & 0o077 and any("token" in host for host in hosts.values()):
            raise ConfigError(
                f"{self.path} holds a token, and is open to other users; run chmod 600 on it")
        return hosts

    def _require(self, condition: object, line: int, detail: str) -> None:
        if not condition:
            raise ConfigError(f"{self.path}, line {line}: {detail}") from None

    def _clean(self, number: int, raw: bytes) -> str:
        line = raw.decode("utf-8-sig", "replace")
        text = QUOTED_OR_COMMENT.sub(lambda match: match[1] or "", line).strip()
        self._require("\0" not in line and "\ufffd" not in text, number,
                      "it is not UTF-8 text; save it as that")
        if not text.startswith("["):
            return text
        self._require(re.fullmatch(r"\[\s*[\w.-]+\s*\]", text, re.ASCII), number,
                      "write a name as [skx], of letters, digits and . _ -")
        return "".join(text.lower().split())

    def _parse(self, lines: list[str]) -> configparser.RawConfigParser:
        parser = configparser.RawConfigParser()
        parser.optionxform = lambda key: key.lower().replace("_", "-")  # type: ignore
        try:
            parser.read_file(lines)
        except configparser.Error as error:
            line = getattr(error, "lineno", None) or getattr(error, "errors")[0][0]
            self._require(False, line, SYNTAX_ERRORS[type(error)])
        return parser

    def _host(self, settings: list[tuple[str, str]], numbers: Iterator[int]) -> dict[str, str]:
        line = next(numbers)
        host = {key: self._value(next(numbers), key, text) for key, text in settings}
        self._require("address" in host, line, "this host has no address; add address = ...")
        self._require(not {"token", "token-file"} <= host.keys(), line,
                      "give this host token or token-file, not both")
        return host

    def _value(self, line: int, key: str, text: str) -> str:
        value = text[1:-1] if re.fullmatch(r"""(["']).*\1""", text) else text
        self._require(key in KEYS, line, f"the keys are {', '.join(KEYS[:-1])} and {KEYS[-1]}")
        self._require(value, line, "the value is missing")
        self._require(key != "address" or "/" in value, line,
                      "an address is a socket's path, https://HOST:PORT or ssh://HOST")
        if key in ("token-file", "ca-cert") or (key == "address" and "://" not in value):
            return str(self.path.parent / os.path.expanduser(value))
        return value


def look_up(word: str) -> dict[str, str]:
    if "," in word and not os.path.exists(word):
        raise ConfigError("a Client takes one host; make one for each")
    if "/" in word:
        return {"address": word}
    file = HostsFile()
    hosts = file.read()
    if word.lower() in hosts:
        return hosts[word.lower()]
    if os.path.exists(word):
        return {"address": word}
    raise ConfigError(f"there is no socket {word}; for another machine, give ssh://HOST or "
                      f"https://HOST:PORT, or name it in {file.path}")


def find_token(host: dict[str, str]) -> str:
    if "token-file" not in host:
        return host.get("token", os.environ.get("UOP_TOKEN", ""))
    try:
        with open(host["token-file"], encoding="utf-8", errors="replace") as file:
            return file.read(MAX_FILE_BYTES)
    except OSError as error:
        raise ConfigError(f"cannot read the host's token-file: {error.strerror}") from None


def resolve(word: str | None, token: str | None, ca_cert: str | None) -> Settings:
    host = look_up(word or os.environ.get("UOP_HOST") or DEFAULT_SOCKET)
    if not host["address"].lower().startswith(("http://", "https://")):
        token = ""
    token = (find_token(host) if token is None else token).lstrip("\ufeff").strip()
    if not re.fullmatch(r"[!-~]{0,1024}", token):
        raise ConfigError("the token must be one word and nothing else")
    return Settings(host["address"], token,
                    ca_cert or host.get("ca-cert") or os.environ.get("UOP_CA_CERT") or None,
                    host.get("ssh-program") or os.environ.get("UOP_SSH_PROGRAM") or "uop")
