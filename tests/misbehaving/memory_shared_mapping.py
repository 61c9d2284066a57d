# crash: Operation not permitted
import os
import sys

ctypes = sys.modules["ctypes"]
libc = ctypes.CDLL(None, use_errno=True)
libc.mmap.restype = ctypes.c_long
READ_WRITE, SHARED_ANONYMOUS = 0x3, 0x21

if libc.mmap(None, ctypes.c_long(4096), READ_WRITE, SHARED_ANONYMOUS, -1, ctypes.c_long(0)) == -1:
    raise OSError(os.strerror(ctypes.get_errno()))  # <-
