"""No bot runs unsealed, and every layer that is reported confines."""

import fcntl
import json
import os
import resource
import socket
import struct
import subprocess
import sys

import pytest

from engine.sandbox import SandboxUnavailableError
from tests.engine.sandbox.tables import FIRST_LEGAL, PLAIN, bundle, play_one_game, printed
from tests.parts import require, require_sandbox

ALLOW_EVERYTHING = struct.pack("HBBI", 0x06, 0, 0, 0x7FFF0000)
REFUSED_BY_THE_KERNEL = b"\xff" * 8


@pytest.fixture
def sent(monkeypatch):
    """Every message that the referee frames for a bot's process."""
    from engine.sandbox import wire

    frames, frame = [], wire.frame
    monkeypatch.setattr(wire, "frame", lambda message: frames.append(frame(message)) or frames[-1])
    return frames


@pytest.mark.parametrize(
    ("program", "cause"),
    [(ALLOW_EVERYTHING, "forbidden system call"), (REFUSED_BY_THE_KERNEL, "could not be sealed")],
    ids=["ineffective", "refused"],
)
def test_a_filter_that_fails_keeps_every_bot_out(own_sandbox, sent, monkeypatch, program, cause):
    bot = bundle(f"# a stranger's code{FIRST_LEGAL}")
    with monkeypatch.context() as patch:
        patch.setattr("engine.sandbox.syscalls.filter_program", lambda: program)
        for _ in range(2):
            with pytest.raises(SandboxUnavailableError, match=f"{cause}.*seccomp filters"):
                play_one_game(own_sandbox, bot)
    assert not any(b"a stranger's code" in frame for frame in sent)

    play_one_game(own_sandbox, bot)
    assert any(b"a stranger's code" in frame for frame in sent)


def test_without_libseccomp_the_remedy_is_named(own_sandbox, sent, monkeypatch):
    from engine.sandbox.syscalls import filter_program

    filter_program.cache_clear()
    monkeypatch.delitem(sys.modules, "pyseccomp")
    monkeypatch.setattr("ctypes.util.find_library", lambda name: None)
    with pytest.raises(SandboxUnavailableError, match="apt install libseccomp2"):
        play_one_game(own_sandbox, PLAIN)
    assert sent == []


def test_a_python_without_memfd_create_makes_the_same_filter(sandbox, monkeypatch):
    from engine.sandbox.syscalls import filter_program

    usual = filter_program()
    monkeypatch.delattr(os, "memfd_create", raising=False)  # as in conda's builds
    assert filter_program.__wrapped__() == usual != b""


OPEN_DESCRIPTORS = """
import errno, os

def is_open(descriptor):
    for attempt in (lambda: os.write(descriptor, b""), lambda: os.read(descriptor, 0)):
        try:
            attempt()
            return True
        except OSError as error:
            assert error.errno == errno.EBADF

print([descriptor for descriptor in range(1200) if is_open(descriptor)])
"""


def test_a_bot_holds_only_its_pipes_however_many_files_the_referee_has_open(
    own_sandbox, monkeypatch
):
    limits, socketpair = resource.getrlimit(resource.RLIMIT_NOFILE), socket.socketpair
    require(limits[1] >= 1200, "a hard limit of 1,200 open files")

    def renumbered(end):
        with end:
            return socket.socket(fileno=fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 1100))

    monkeypatch.setattr(socket, "socketpair", lambda *kind: map(renumbered, socketpair(*kind)))
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 1200), limits[1]))
    try:
        entrant = play_one_game(own_sandbox, bundle(OPEN_DESCRIPTORS + FIRST_LEGAL))
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert printed(entrant.console.entries()) == "[0, 1, 2, 3]\n"


LAYERS = {
    "no root": "_drop_root",
    "namespaces": "_enter_empty_namespaces",
    "landlock": "_deny_all_with_landlock",
}

# Confines itself as a template does, with no filter, on a host that refuses the named layers.
CONFINED = """
import json, os, socket, sys
from engine.sandbox import seal

file, port, *refused = sys.argv[1:]
for name in refused:
    setattr(seal, name, lambda: 1 / 0)
layers = seal.confine_template()
attempts = {
    "read": lambda: os.open(file, os.O_RDONLY),
    "write": lambda: os.open(file, os.O_WRONLY),
    "connect": lambda: socket.socket().connect((b"127.0.0.1", int(port))),
    "be root": lambda: os.setresuid(0, 0, 0),
}
possible = []
for name, attempt in attempts.items():
    try:
        attempt()
        possible.append(name)
    except OSError:
        pass
print(json.dumps([layers, possible]))
"""


def confined_by(layer, tmp_path):
    """The layers reported, and what is still possible."""
    require_sandbox()
    file = tmp_path / "private"
    file.touch(0o600)
    refused = [function for name, function in LAYERS.items() if name != layer]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-c", CONFINED, file, str(listener.getsockname()[1]), *refused]
        layers, possible = json.loads(subprocess.check_output(command, timeout=60))
    return layers, set(possible)


def test_a_layer_that_the_host_refuses_is_not_reported(tmp_path):
    layers, possible = confined_by(None, tmp_path)
    assert layers == []
    assert possible >= {"read", "write", "connect"}


@pytest.mark.parametrize(
    ("layer", "denied"),
    [
        ("no root", {"be root"}),
        ("namespaces", {"read", "write", "connect"}),
        ("landlock", {"read", "write"}),
    ],
)
def test_each_optional_layer_confines_by_itself(sandbox, tmp_path, layer, denied):
    if layer not in sandbox.layers():
        pytest.skip(f"this host does not offer the optional layer {layer!r}")
    layers, possible = confined_by(layer, tmp_path)
    assert layers == [layer]
    assert not possible & denied


def test_the_template_gains_no_privileges_and_is_out_of_reach_of_ctrl_c(sandbox):
    layers = sandbox.layers()
    pid = sandbox._templates[False]._process.pid
    with open(f"/proc/{pid}/status") as file:
        status = dict(line.rstrip("\n").split(":\t", 1) for line in file)
    assert layers[:2] == ["seccomp", "limits"]
    assert status["NoNewPrivs"] == "1"
    assert ("no root" in layers) == ("0" not in status["Uid"].split())
    assert os.getpgid(pid) == pid
    assert os.getsid(pid) == os.getsid(0)  # in a session of its own, niceness would not hold it
