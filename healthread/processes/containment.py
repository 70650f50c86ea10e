"""The system's own means to cap a child's memory, and to end it when its parent ends.

Every child also leaves when its input closes, but cannot while C code holds the interpreter lock.
"""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _LIMIT_PROCESS_MEMORY, _KILL_ON_CLOSE = 0x100, 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x101
    _EXTENDED_LIMITS = 9
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    class _BasicLimits(ctypes.Structure):
        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
        )

    class _ExtendedLimits(ctypes.Structure):
        _fields_ = (
            ("basic", _BasicLimits),
            ("io_counters", ctypes.c_uint64 * 6),
            ("process_memory", ctypes.c_size_t),
            ("other_memory", ctypes.c_size_t * 3),
        )

    def _put_in_job(pid: int, flags: int, memory_bytes: int = 0) -> wintypes.HANDLE:
        limits = _ExtendedLimits(_BasicLimits(flags=flags), process_memory=memory_bytes)
        job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        _kernel.SetInformationJobObject(
            job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        process = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        _kernel.AssignProcessToJobObject(job, process)
        _kernel.CloseHandle(process)
        return job

    def cap_memory(limit: int, exit_code: int) -> None:
        """Make this process's allocations fail beyond `limit` bytes."""
        _put_in_job(os.getpid(), _LIMIT_PROCESS_MEMORY, limit)

    def tie_to_this_process(pid: int) -> Callable[[], object]:
        """Have a child killed when this process ends, or when the result is called."""
        job = _put_in_job(pid, _KILL_ON_CLOSE)
        return lambda: _kernel.CloseHandle(job)

    def die_when_closed(pipe: int) -> None:
        """Windows has no such means: see `tie_to_this_process`."""

else:
    import fcntl
    import resource
    import signal

    def cap_memory(limit: int, exit_code: int) -> None:
        """Make allocations fail beyond `limit` bytes, or else exit there with `exit_code`."""
        if sys.platform == "darwin":  # macOS does not enforce the limit below.
            threading.Thread(target=_watch, args=(limit, exit_code), daemon=True).start()
        with suppress(ValueError, OSError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would hold the user's text.

    def _watch(limit: int, exit_code: int) -> None:
        while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < limit:
            time.sleep(0.1)
        os._exit(exit_code)

    def tie_to_this_process(pid: int) -> Callable[[], object]:
        """Here the child ties itself: see `die_when_closed`."""
        return lambda: None

    def die_when_closed(pipe: int) -> None:
        """Have Linux kill this process when the pipe's other end closes. macOS cannot."""
        if sys.platform == "linux":
            kept = os.dup(pipe)
            signal.signal(signal.SIGIO, signal.SIG_DFL)
            fcntl.fcntl(kept, fcntl.F_SETOWN, os.getpid())
            fcntl.fcntl(kept, fcntl.F_SETFL, os.O_ASYNC)
