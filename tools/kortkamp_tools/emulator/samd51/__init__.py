"""As much of a SAMD51J19 as CircuitPython uses, around Unicorn's Cortex-M4. Start with `chip.Samd51`.

It knows the chip's registers and nothing of any one build. Pins are numbered PA00 = 0 to PB31 = 63.
"""
