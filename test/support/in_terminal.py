"""Runs a command on a pseudo-terminal of 80 by 24, with this process's input as the keys and output as the screen."""

import os
import pty
import select
import signal
import sys
import termios

pid, terminal = pty.fork()
if pid == 0:
    termios.tcsetwinsize(0, (24, 80))
    os.execv(sys.argv[1], sys.argv[1:])

try:
    while True:
        source = select.select([0, terminal], [], [])[0][0]
        data = os.read(source, 65536)
        if not data:
            break
        os.write(terminal if source == 0 else 1, data)
except OSError:
    pass  # The command has ended.
os.kill(pid, signal.SIGKILL)
os.waitpid(pid, 0)
