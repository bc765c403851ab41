"""Hosts files, which the C client and the Python package must read alike."""
from __future__ import annotations

from pathlib import Path

# Each is formatted with a url, a token and a ca. The token is also in two files.
SOUND = {
    "plain": "[lab]\naddress = {url}\ntoken = {token}\nca-cert = {ca}\n",
    "notepad": "\ufeff[lab]\r\naddress={url}\r\ntoken={token}\r\n\r\nca-cert={ca}",
    "typed": "# mine\r  [ LAB ]  ; upstairs\r\tAddress\t=  \"{url}/\"  # new\rTOKEN='{token}'\r"
             "CA_Cert = {ca} \r",
    "joined": "[other]\naddress = ssh://other\n\ufeff[lab]\naddress = {url}\ntoken = {token}\n"
              "ca-cert = {ca}\n# caf\udce9\n",
    "relative": "[lab]\naddress = {url}\ntoken-file = 'my #1.token'\nca-cert = {ca}\n",
    "home": "[lab]\naddress = {url}\ntoken-file = \"~/uop/my #1.token\"\nca-cert = {ca}\n",
    "indented": "[DEFAULT]\naddress = /100%\n[lab]\n  address = {url}\n    token = {token}\n"
                "      ca-cert = {ca}\n",
    "long": "[lab]\naddress = {url}\nca-cert = {ca}\n"
            "token-file = '" + "./" * 200 + "my ;2.token' ; " + "x" * 9000,
}

# Each has the faulty line, and words of the message. None may be quoted in it.
FAULTY = [
    ("address = /SECRET\n", 1, "before its settings"),
    ("[lab]\naddress = /x\nSECRET\n", 3, "KEY = VALUE"),
    ("[lab]\nSECRET\n[b]\naddress = /x\n", 2, "KEY = VALUE"),
    ("[lab]\r\n\r\nSECRET = /x\r\n", 3, "the keys are address, token, token-file, ca-cert and"),
    ("\n[lab]\ntoken = SECRET\n[b]\naddress = /x\n", 2, "has no address"),
    ("[b]\naddress = /x\n[lab]\n", 3, "has no address"),
    ("[lab]\naddress = /x\n[LAB]\n", 3, "an earlier host"),
    ("[lab]\naddress = /x\nADDRESS = /y\n", 3, "already"),
    ("[lab]\naddress = # none\n", 2, "value is missing"),
    ("[lab]\naddress = lab:8443\n", 2, "https://HOST:PORT"),
    ("[lab\n", 1, "write a name"),
    ("[\n", 1, "write a name"),
    ("[a,b]\n", 1, "write a name"),
    ("[lab]\naddress = /x\ntoken = SECRET\ntoken-file = y\n", 1, "not both"),
    ("[lab]\naddress = /caf\udce9\n", 2, "not UTF-8"),
    ("\udcff\udcfe[\0l\0a\0b\0]\0", 1, "not UTF-8"),
]


def write_hosts(config_home: Path, text: str, mode: int = 0o600) -> Path:
    path = config_home / "uop/hosts"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(errors="surrogateescape"))
    path.chmod(mode)
    return path


def write_sound_hosts(config_home: Path, name: str, url: str, token: str, ca: Path) -> Path:
    path = write_hosts(config_home, SOUND[name].format(url=url, token=token, ca=ca))
    for file in "my #1.token", "my ;2.token":
        path.with_name(file).write_text(f"\ufeff{token}\r\n", "utf-8")
    return path
