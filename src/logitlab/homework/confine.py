"""Limits that the runner puts on itself before any student code, and cannot take off again."""

import ctypes
import errno
import resource
import sys

import psutil

from logitlab.homework.sandbox import DISK

_ALLOW, _FAIL = 0x7FFF0000, 0x00050000  # seccomp's actions; _FAIL takes an errno
_MASKED_EQUAL, _CLONE_THREAD = 7, 0x00010000
_REFUSED = {
    # One process, so that its memory limit is the whole sandbox's. Root ignores RLIMIT_NPROC.
    errno.EPERM: "fork vfork unshare"
    # Memory that lies outside a process, and the keyring of the instructor's login.
    " memfd_create memfd_secret shmget msgget semget io_uring_setup keyctl add_key request_key"
    " setxattr lsetxattr fsetxattr setxattrat",
    errno.ENOSYS: "clone3",  # its flags cannot be inspected; the C library falls back to clone
    0: "chmod fchmod fchmodat fchmodat2",  # these do nothing: under root they would reach /dev/null
}


class _Comparison(ctypes.Structure):
    _fields_ = [
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    ]


def limit_memory(megabytes: int) -> None:
    """On top of what this process holds already."""
    if sys.platform == "linux":  # macOS does not enforce it
        size = psutil.Process().memory_info().vms + megabytes * 2**20
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def confine(megabytes: int, sandboxed: bool) -> None:
    limit_memory(megabytes)
    resource.setrlimit(resource.RLIMIT_FSIZE, (DISK, DISK))
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sandboxed:
        resource.setrlimit(resource.RLIMIT_NPROC, (64, 64))  # threads
        _filter_system_calls()


def _filter_system_calls() -> None:
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))

    def refuse(name: str, code: int, *conditions: _Comparison) -> None:
        number = seccomp.seccomp_syscall_resolve_name(name.encode())
        array = (_Comparison * len(conditions))(*conditions)
        known = number != -1  # an older libseccomp lacks the newest calls
        if known and seccomp.seccomp_rule_add_array(rules, _FAIL | code, number, len(array), array):
            raise OSError(f"libseccomp refused the rule for {name}")

    for code, names in _REFUSED.items():
        for name in names.split():
            refuse(name, code)
    refuse("clone", errno.EPERM, _Comparison(0, _MASKED_EQUAL, _CLONE_THREAD, 0))
    if seccomp.seccomp_load(rules):
        raise OSError("the kernel refused the seccomp filter")
