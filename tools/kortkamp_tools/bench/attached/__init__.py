"""`kortkamp bench --attached`: measuring on boards that are plugged in. Start with `session.py`.

The programs in `probes/` go over the serial port and run from the REPL, so nothing is put on a drive.
"""
