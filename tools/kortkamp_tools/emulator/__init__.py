"""Real CircuitPython on emulated RP2040 and SAMD51 boards, joined in a ring. Start with `rig.Rig`.

Only `images` can be imported without the `emulator` extra.
"""
