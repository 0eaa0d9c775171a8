"""The `kortkamp` command: simulator, emulator rig, flashing and benchmarks."""
