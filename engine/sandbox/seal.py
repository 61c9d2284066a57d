"""Takes powers away: once from the template, and then from each bot's process."""

import ctypes
import os
import resource
import signal
import struct
from collections.abc import Callable

_libc = ctypes.CDLL(None, use_errno=True)
_bare_fork = ctypes.PyDLL(None).fork

_NOBODY = 65534
_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 4, 22, 38
_SECCOMP_MODE_FILTER, _BPF_INSTRUCTION_SIZE = 2, 8
_NEW_MOUNTS, _NEW_IPC, _NEW_USER, _NEW_NETWORK = 0x20000, 0x8000000, 0x10000000, 0x40000000
_MS_RDONLY = 1
_CAPABILITY_VERSION_3 = 0x20080522
_LANDLOCK_CREATE_RULESET, _LANDLOCK_RESTRICT_SELF = 444, 446  # the same on every processor


class _FilterProgram(ctypes.Structure):
    _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]


def _widened(*arguments: object) -> tuple[object, ...]:
    return tuple(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)


def _call(name: str, *arguments: object) -> int:
    result: int = getattr(_libc, name)(*_widened(*arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


def die_with_parent(parent: int) -> None:
    _call("prctl", _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    if os.getppid() != parent:  # it died before the call above
        os._exit(1)


def confine_template() -> list[str]:
    """Adds each outer layer that this host allows, for every child to inherit, and names them."""
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    layers = []
    for name, add_layer in (
        ("no root", _drop_root),
        ("namespaces", _enter_empty_namespaces),
        ("landlock", _deny_all_with_landlock),
    ):
        if _works(add_layer):
            add_layer()
            layers.append(name)
    _call("prctl", _PR_SET_DUMPABLE, 0, 0, 0, 0)
    return layers


def sealer(program: bytes) -> Callable[[int], None]:
    """The function that gives a child its address space and the layers that no bot runs without.

    All is looked up here, in the template, since a child would have to copy pages to do it.
    """
    template, prctl, set_limit, get_parent = (
        os.getpid(),
        _libc.prctl,
        resource.setrlimit,
        os.getppid,
    )
    die_with_template = _widened(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    described = _FilterProgram(len(program) // _BPF_INSTRUCTION_SIZE, program)
    load_filter = _widened(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.byref(described), 0, 0)
    memory = resource.RLIMIT_AS
    forbidden = resource.RLIMIT_NOFILE, resource.RLIMIT_NPROC, resource.RLIMIT_FSIZE

    def seal(address_space: int) -> None:
        """Limits and seals this process. Any failure ends it before a bot can run."""
        if prctl(*die_with_template) or get_parent() != template:
            os._exit(1)
        set_limit(memory, (address_space, address_space))
        for limit in forbidden:
            set_limit(limit, (0, 0))
        if prctl(*load_filter):
            os._exit(1)

    return seal


def fork() -> int:
    """`os.fork` without its repairs for threads, which copy 200 pages. The template has none."""
    pid: int = _bare_fork()
    if pid < 0:
        raise OSError("The machine has no room for another process.")
    return pid


def _works(add_layer: Callable[[], None]) -> bool:
    """Whether a layer can be added. A spare process tries, since some hosts refuse halfway."""
    pid = os.fork()
    if pid == 0:
        try:
            add_layer()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0


def _drop_root() -> None:
    if os.geteuid() == 0:
        os.setgroups([])
        os.setresgid(_NOBODY, _NOBODY, _NOBODY)
        os.setresuid(_NOBODY, _NOBODY, _NOBODY)


def _enter_empty_namespaces() -> None:
    _call("unshare", _NEW_USER | _NEW_MOUNTS | _NEW_NETWORK | _NEW_IPC)
    _call("mount", b"empty", b"/proc", b"tmpfs", _MS_RDONLY, None)  # any folder that must exist
    os.chroot("/proc")
    os.chdir("/")
    _call("capset", struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))


def _deny_all_with_landlock() -> None:
    version = _call("syscall", _LANDLOCK_CREATE_RULESET, None, 0, 1)
    # A ruleset denies every right that it names. Each version of Landlock knows a few more.
    file_rights = {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)
    tcp = 0b11 if version >= 4 else 0
    sockets_and_signals = 0b11 if version >= 6 else 0
    denied = struct.pack("QQQ", (1 << file_rights) - 1, tcp, sockets_and_signals)
    ruleset = _call("syscall", _LANDLOCK_CREATE_RULESET, denied, len(denied), 0)
    _call("syscall", _LANDLOCK_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
