"""The chip's own flash, which holds CircuitPython and nvm, and the QSPI flash that holds the drive."""

import struct
from pathlib import Path

from unicorn import Uc

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.samd51.core import FLASH_SIZE, PROGRAM_START, RAM_SIZE, RAM_START, Core

_UF2_BLOCK = struct.Struct("<8sIII12x476s4x")
_UF2_MAGIC = b"UF2\nWQ]\x9e"

_NVM = 0x41004000
_COMMAND, _PARAMETERS, _DONE, _READY, _ADDRESS, _UNLOCKED = (_NVM + at for at in (4, 8, 16, 18, 20, 24))
_ERASE_BLOCK = 1
_PAGE_SIZE, _BLOCK_SIZE = 512, 8192

_QSPI, _WINDOW = 0x42003400, 0x04000000
_QSPI_FLAGS, _SECTOR, _INSTRUCTION, _FRAME = (_QSPI + at for at in (0x1C, 0x30, 0x34, 0x38))
_INSTRUCTION_ENDED = 0x400
_HAS_ADDRESS = 0x20
_ERASE_SECTOR, _SECTOR_SIZE = 0x20, 4096
_REPLIES = {0x9F: 0x1540C8, 0x35: 0x02}  # a GD25Q16C, with its quad mode on; it is never busy
_QSPI_SIZE = 2 << 20
_SHARED_SIZE = 0x400  # the least that Unicorn can map


def load_uf2(image: Path, flash: bytearray) -> None:
    content = image.read_bytes()
    refusal = Failure(f"{image} is not a UF2 image for a SAMD51; download it again")
    if len(content) % _UF2_BLOCK.size:
        raise refusal
    for magic, _flags, address, size, data in _UF2_BLOCK.iter_unpack(content):
        if magic != _UF2_MAGIC or size > len(data) or not PROGRAM_START <= address <= FLASH_SIZE - size:
            raise refusal
        flash[address : address + size] = data[:size]
    if not 0 < struct.unpack_from("<I", flash, PROGRAM_START)[0] - RAM_START <= RAM_SIZE:  # the stack
        raise refusal


def add_flash_controller(core: Core) -> None:
    """Writes go straight to the flash, and take no time."""
    registers = core.registers

    def command(value: int) -> None:
        if value & 0x7F == _ERASE_BLOCK:
            core.cpu.mem_write(registers[_ADDRESS] & -_BLOCK_SIZE, b"\xff" * _BLOCK_SIZE)

    registers.writers[_COMMAND] = command
    registers.fix(_PARAMETERS, FLASH_SIZE // _PAGE_SIZE)
    registers.fix(_DONE, 1)
    registers.fix(_READY, 1)
    registers.fix(_UNLOCKED, 0xFFFFFFFF)


class QspiFlash:
    """Mapped as plain memory, but for its start, through which commands also get their replies."""

    def __init__(self, core: Core) -> None:
        self.memory = memoryview(bytearray(b"\xff" * _QSPI_SIZE))
        self._registers = core.registers
        core.cpu.mmio_map(_WINDOW, _SHARED_SIZE, self._read, None, self._write, None)
        core.map(_WINDOW + _SHARED_SIZE, self.memory[_SHARED_SIZE:])
        core.registers.fix(_QSPI_FLAGS, _INSTRUCTION_ENDED)
        core.registers.writers[_FRAME] = self._begin

    def _begin(self, frame: int) -> None:
        self._registers.values[_FRAME] = frame
        if self._registers[_INSTRUCTION] & 0xFF == _ERASE_SECTOR:
            start = self._registers[_SECTOR] & -_SECTOR_SIZE
            self.memory[start : start + _SECTOR_SIZE] = b"\xff" * _SECTOR_SIZE

    def _read(self, _cpu: Uc, offset: int, size: int, _data: None) -> int:
        if self._registers[_FRAME] & _HAS_ADDRESS:
            return int.from_bytes(self.memory[offset : offset + size], "little")
        return _REPLIES.get(self._registers[_INSTRUCTION] & 0xFF, 0) >> 8 * offset & (1 << 8 * size) - 1

    def _write(self, _cpu: Uc, offset: int, size: int, value: int, _data: None) -> None:
        if self._registers[_FRAME] & _HAS_ADDRESS:
            self.memory[offset : offset + size] = value.to_bytes(8, "little")[:size]
