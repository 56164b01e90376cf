"""The game in a Windows console that a test can use: `python -m tests.windows_console ARGUMENTS`.

What comes in on standard input is typed into the console, where the game reads it as it would a keyboard.
What the game draws stays on the output pipe, because Wine's console cannot show escape sequences.
"""

import ctypes
import io
import msvcrt
import os
import sys
import threading

from textual.drivers import win32

from ono99_tui.main import main

KEY_EVENT, LEFT_CTRL = 1, 8


class Screen(io.TextIOWrapper):
    def isatty(self):
        return True


def press(console, character):
    key = win32.KEY_EVENT_RECORD(bKeyDown=True, wRepeatCount=1, uChar=win32.uChar(UnicodeChar=character))
    if character == "\r":
        key.wVirtualKeyCode = ord("\r")
    elif character == "\x03":
        key.wVirtualKeyCode, key.dwControlKeyState = ord("C"), LEFT_CTRL
    record = win32.INPUT_RECORD(KEY_EVENT, win32.InputEvent(KeyEvent=key))
    win32.KERNEL32.WriteConsoleInputW(console, ctypes.byref(record), 1, ctypes.byref(ctypes.c_ulong()))


def type_from(pipe, console):
    while typed := os.read(pipe, 65536):
        for character in typed.decode():
            press(console, character)


if __name__ == "__main__":
    pipe = os.dup(0)
    os.dup2(os.open("CONIN$", os.O_RDWR), 0)
    console = ctypes.c_void_p(msvcrt.get_osfhandle(0))
    win32.KERNEL32.SetConsoleCtrlHandler(None, False)  # whoever started the tests may ignore Ctrl+C
    sys.stdin = sys.__stdin__ = os.fdopen(0, encoding="utf-8")
    screen = Screen(io.BufferedWriter(io.FileIO(1, "w", closefd=False)), "utf-8")
    sys.stdout = sys.__stdout__ = sys.stderr = screen
    threading.Thread(target=type_from, args=(pipe, console), daemon=True).start()
    sys.exit(main())
