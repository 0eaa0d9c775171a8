"""Why a board's serial port would not open, and the cure."""

import errno


def explain_port_error(device: str, error: OSError, platform: str) -> str:
    # Windows calls a port that another program has open "access denied".
    taken_on_windows = platform == "win32" and "PermissionError" in str(error)
    if taken_on_windows or error.errno in (errno.EBUSY, errno.EAGAIN):
        return (
            f"{device} is busy; close the program that uses it (Mu, Thonny, screen, a browser tab, a party)"
        )
    if error.errno in (errno.EACCES, errno.EPERM):
        cure = "use an account that may open serial ports"
        if platform == "linux":
            cure = "run `sudo usermod -aG dialout $USER` (the group is uucp on Arch), then log out and in"
        return f"you are not permitted to open {device}; {cure}"
    return f"cannot open {device} ({error.strerror or error}); check its name, and replug the board"
