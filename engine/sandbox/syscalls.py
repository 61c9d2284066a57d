"""The seccomp allow-list: the only things that a bot may ask of the kernel."""

import errno
import functools
import mmap
import os
import sys

from engine.sandbox import SandboxUnavailableError

_ALWAYS = "read write munmap brk getpid getrandom restart_syscall rt_sigreturn exit_group".split()

_LAST_OWN_CLOCK = 11  # higher ids are other processes' CPU clocks
_ITIMER_REAL = 0  # the other two timers would coarsen the CPU clock that the referee reads
_MAP_TYPE, _MAP_HUGETLB, _MREMAP_MAYMOVE = 0xF, 0x40000, 1
# WAIT and WAKE, and WAIT_BITSET on either clock, all private: what a lock with a timeout needs.
_FUTEX_OPERATIONS = (128, 129, 137, 393)


@functools.cache
def filter_program() -> bytes:
    """The compiled filter. libseccomp knows each processor's numbers, so we keep no table."""
    if sys.platform != "linux":
        raise SandboxUnavailableError(
            "The sandbox needs Linux. On Windows use WSL; on macOS or Windows you can also run "
            "`docker compose up`."
        )
    try:
        import pyseccomp as seccomp
    except (ImportError, OSError, RuntimeError) as error:
        raise SandboxUnavailableError(
            "The sandbox needs libseccomp. Install it with `sudo apt install libseccomp2` "
            f"(Fedora: `sudo dnf install libseccomp`). The cause was: {error}"
        ) from None

    # An error, not a kill: the author then gets a traceback with the line that tried.
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: tuple[int, ...]) -> None:
        rules.add_rule(seccomp.ALLOW, name, *(seccomp.Arg(*c) for c in conditions))

    for name in _ALWAYS:
        allow(name)
    allow("clock_gettime", (0, seccomp.LE, _LAST_OWN_CLOCK))
    allow("clock_nanosleep", (0, seccomp.LE, _LAST_OWN_CLOCK))
    # For alarms. The handler and the mask stay the template's, since no call can change them.
    allow("setitimer", (0, seccomp.EQ, _ITIMER_REAL))
    for operation in _FUTEX_OPERATIONS:
        allow("futex", (1, seccomp.EQ, operation))
    # Only plain private memory, wherever the kernel puts it. Shared pages stay allocated when most
    # of their mapping is gone, and scattered ones cost page tables: both would dodge the limit.
    private = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS
    allow(
        "mmap",
        (0, seccomp.EQ, 0),
        (2, seccomp.MASKED_EQ, mmap.PROT_EXEC, 0),
        (3, seccomp.MASKED_EQ, _MAP_TYPE | mmap.MAP_ANONYMOUS | _MAP_HUGETLB, private),
    )
    allow("mremap", (3, seccomp.LE, _MREMAP_MAYMOVE))

    # A pipe, since conda's Python has no `memfd_create` and the disk may be read-only or full.
    read_end, write_end = os.pipe()
    with open(read_end, "rb") as exported:
        with open(write_end, "wb") as file:
            rules.export_bpf(file)
        return exported.read()
