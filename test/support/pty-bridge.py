"""Runs a program in a pseudo-terminal, copies bytes both ways, and exits as the program does.

Usage: pty-bridge.py COLUMNS ROWS PROGRAM [ARGUMENT...]
"""
import fcntl
import os
import pty
import select
import struct
import sys
import termios

columns, rows, *command = sys.argv[1:]
pid, terminal = pty.fork()
if pid == 0:
    fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", int(rows), int(columns), 0, 0))
    os.execvp(command[0], command)

while True:
    source = select.select([terminal, 0], [], [])[0][0]
    try:
        data = os.read(source, 65536)
    except OSError:  # Linux reports the program's end as EIO.
        data = b""
    if not data:
        break
    while data:
        data = data[os.write(1 if source == terminal else terminal, data):]

if source != terminal:
    os.close(terminal)  # The test has gone: hang up on the program.
status = os.waitpid(pid, 0)[1]
sys.exit(os.WEXITSTATUS(status) if os.WIFEXITED(status) else 128 + os.WTERMSIG(status))
