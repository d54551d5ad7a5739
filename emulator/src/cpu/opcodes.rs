//! How each of the 256 opcodes uses the bus, worked out once from the `mos6502` crate's tables.

use std::sync::LazyLock;

use mos6502::Variant;
use mos6502::instruction::{AddressingMode, Instruction, Nmos6502};

use crate::board::WriteCycles;

/// What an instruction does at its operand's address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    /// Nothing: there is no address, or it is a jump's.
    #[default]
    None,
    Read,
    Write,
    Modify,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Opcode {
    pub access: Access,
    /// Without a page crossing or a taken branch.
    pub cycles: u8,
    pub writes: WriteCycles,
}

/// BRK and interrupts push in their third to fifth cycles.
pub const INTERRUPT_WRITES: WriteCycles = WriteCycles(0b1_1100);

/// The opcodes that the crate does not decode have the default entry.
pub static OPCODES: LazyLock<[Opcode; 256]> = LazyLock::new(|| {
    std::array::from_fn(|opcode| {
        Nmos6502::decode(opcode as u8).map_or_else(Opcode::default, |(instruction, mode)| describe(instruction, mode))
    })
});

fn describe(instruction: Instruction, mode: AddressingMode) -> Opcode {
    use AddressingMode::{Accumulator, Immediate, Implied, Relative};
    use Instruction::*;
    let cycles = instruction.base_cycles(mode);
    let access = match instruction {
        _ if matches!(mode, Accumulator | Immediate | Implied | Relative) => Access::None,
        JMP | JSR => Access::None,
        STA | STX | STY | SAX => Access::Write,
        ASL | LSR | ROL | ROR | INC | DEC | SLO | SRE | RLA | RRA | ISC | DCP => Access::Modify,
        _ => Access::Read,
    };
    let writes = match (instruction, access) {
        (PHA | PHP, _) | (_, Access::Write) => WriteCycles(1 << (cycles - 1)),
        (_, Access::Modify) => WriteCycles(0b11 << (cycles - 2)),
        (JSR, _) => WriteCycles(0b1_1000),
        (BRK, _) => INTERRUPT_WRITES,
        _ => WriteCycles(0),
    };
    Opcode { access, cycles, writes }
}
