"""Straight-line code that would fault with each pointer at the centre of its own area."""
import pytest

from support import code_of, needs_flag, x86_only
from test_pasted import error, result

pytestmark = x86_only

BLOCKS = {
    "aligned off its base": "movaps xmm1, [rsi - 11]; lea rsi, [rsi - 16]",
    "aligned in a frame": pytest.param("vmovaps [rbp - 0x50], ymm1; movaps xmm0, [rbp - 0x20]",
                                       marks=needs_flag("avx")),
    "index is the pointer": "movzx edx, word ptr [rdx + rsi*2]",
    "base is masked": "movdqa xmm1, [r8 + r10]; add r8, -16; and r8, 0x30",
    "pointer in an odd place": "mov r8, [rdi + 0x1c]; mov eax, [r8]",
    "pointer in an upper half": "mov [rdx], eax; mov edx, [rsi + 0x34]",
    "chain of upper halves": "mov eax, [rax + 0x24]",
    "pointer in a vector": "mov rcx, [rbp - 8]; movq rbp, xmm2",
    "popped pointer": "mov qword ptr [rbx + 0x40], 0; pop rbx",
    "extended index": "movsxd r8, esi; add esi, esi; mov eax, [r8*4 + 0x600000]",
    "negative index": "mov rax, [rbx]; dec ebp; movsxd rdx, ebp; shl ebp, 6; mov rdi, [rax+rdx*8]",
    "index grows by memory": "add ecx, [rsp]; movsxd rcx, ecx; mov dl, [rdi + rcx*4]",
    "index is a product": "mov rdx, [rsp]; imul rdx, [rsi]; mov eax, [rdi + rdx*4]",
    "masked divisor": "and rsi, -8; mov rax, r10; cqo; idiv rsi",
    "division after a product": "div rbp; mul r15",
}


@pytest.mark.parametrize("repetition", ["loop", "duplicate"])
@pytest.mark.parametrize("text", BLOCKS.values(), ids=BLOCKS)
def test_the_block_runs_unchanged(daemon, text, repetition):
    measured = result(daemon, text, repetition=repetition)
    assert not measured["changes"] and len(measured["listing"]) == text.count(";") + 1


@pytest.mark.parametrize("text", [
    "mov edx, [rsp + 0x4c]; add rdx, [rsp + 0x10]; cmp byte ptr [rdx], 1",
    "movsxd rax, edx; movdqu xmm2, [rcx + rax]; pcmpistri xmm1, xmm2, 2"])
def test_one_pointer_is_not_moved_at_anothers_cost(daemon, text):
    assert code_of(result(daemon, text))


@pytest.mark.parametrize("text", ["movups xmm0, [rdi + 60]", "mov rax, [rdi + 60]"])
def test_an_access_that_is_meant_to_straddle_lines_does(daemon, text):
    assert int(result(daemon, text)["initial_state"]["registers"]["rdi"], 16) % 64 == 0


def test_a_given_register_is_not_moved(daemon):
    assert error(daemon, "movaps xmm0, [rsi + 8]", registers={"rsi": 0x20000})["code"] == "fault"


def test_a_pointer_in_a_vector_is_reported(daemon):
    state = result(daemon, BLOCKS["pointer in a vector"])["initial_state"]
    assert list(state["registers"]["xmm2"]) == ["u64"]
