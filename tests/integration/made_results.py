"""Results of known value, as the daemon gives them and as `uop table` saves them."""
import json

HOST = {"cpu": "Model", "mapping": "skylake-avx512", "microcode": "0x1"}


def figure(value, quality="trusted", **more):
    return {"value": value, "low": value * 0.99, "high": value * 1.01, "source": "timer",
            "quality": quality, **more}


def row(form, latency=None, throughput=None, ports=None, pairs=(), **more):
    latency, throughput = (figure(value) if isinstance(value, (int, float)) else value
                           for value in (latency, throughput))
    return {"form": form, "mnemonic": form.split()[0], "extension": "BASE", "state": "done",
            "quality": "trusted", "latency": latency, "inverse_throughput": throughput,
            "latencies": [{"from": source, "to": to, **timing} for source, to, timing in pairs],
            "ports": ports and {"value": ports, "source": "inferred", "quality": "trusted"},
            "host": HOST, **more}


def loop_result(**more):
    ran = [("8b06", "mov eax, [rsi]", 1), ("7403", "jz 7", 0.5), ("f7f9", "idiv ecx", 0),
           ("90", "nop", 0), ("ffc9", "dec ecx", 12)]
    return {"cycles": figure(2), "cycles_per_element": figure(0.25), "quality": "trusted",
            "stride": 32, "loop_body": True, "repetition": "native", "host": HOST,
            "modes": [{"cycles": cycles, "share": share, "cause": "cache_placement"}
                      for cycles, share in ((2, 0.75), (3.5, 0.25))],
            "listing": [{"offset": 2 * i, "hex": code, "text": text, "line": 11 + i,
                         "executed": count} for i, (code, text, count) in enumerate(ran)],
            "initial_state": {"registers": {"rdi": "0x40", "rsi": "0x10200000"}}, **more}


def comparison(ratio, verdict, per, **more):
    return {"ratio": figure(ratio), "verdict": verdict, "no_verdict": None, "per": per,
            "quality": "trusted", "a": loop_result(), "b": loop_result(), "host": HOST, **more}


def save(path, documents):
    path.write_text("".join(json.dumps(document) + "\n" for document in documents))
    return path
