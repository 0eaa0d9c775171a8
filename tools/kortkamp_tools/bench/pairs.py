"""Two emulated boards to measure on."""

from kortkamp_tools.bench.stage import Stage


def emulated_pair(kind: str) -> Stage:
    # Not at the top: the other rows run without the emulator installed.
    from kortkamp_tools.bench.emulated import EmulatedStage

    return EmulatedStage([kind] * 2)
