//! Takes machine code and gives its instructions.

use std::fmt;

use crate::{Mode, Opcode};

/// An instruction found in memory. It prints as source text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disassembled {
    pub address: u16,
    pub opcode: &'static Opcode,
    /// For a branch, its target. 0 when there is no operand.
    pub operand: u16,
}

/// The instructions in `bytes`, which lie at `address`. It stops before one that is cut short.
pub fn disassemble(mut bytes: &[u8], mut address: u16) -> impl Iterator<Item = Disassembled> {
    std::iter::from_fn(move || {
        let opcode = Opcode::decode(*bytes.first()?);
        let (encoded, rest) = bytes.split_at_checked(opcode.size.into())?;
        let next = address.wrapping_add(opcode.size.into());
        let operand = match (opcode.mode, encoded) {
            (Mode::Relative, &[_, offset]) => next.wrapping_add_signed((offset as i8).into()),
            (_, &[_, byte]) => byte.into(),
            (_, &[_, low, high]) => u16::from_le_bytes([low, high]),
            _ => 0,
        };
        let instruction = Disassembled { address, opcode, operand };
        (bytes, address) = (rest, next);
        Some(instruction)
    })
}

impl fmt::Display for Disassembled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Opcode { mnemonic, mode, size, .. } = *self.opcode;
        let digits = if size == 3 || mode == Mode::Relative { 4 } else { 2 };
        formatter.pad(&mode.format(mnemonic, format_args!("${:0digits$x}", self.operand)))
    }
}
