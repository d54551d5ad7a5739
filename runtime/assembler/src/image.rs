//! What the linker gives: an image with its symbols and placements, or errors.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use crate::Symbol;

/// A linked program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub load_address: u16,
    /// The file's contents, without the two bytes of the load address.
    pub bytes: Vec<u8>,
    /// The first address past the program and the memory that it reserves.
    pub end: u32,
    /// Every global symbol.
    pub symbols: BTreeMap<Symbol, i64>,
    /// Where each item lies, in the order given.
    pub items: Vec<Placement>,
}

impl Image {
    /// The value of a symbol, as an address.
    pub fn address(&self, symbol: &Symbol) -> Option<u16> {
        self.symbols.get(symbol).map(|&value| value as u16)
    }

    /// The load address followed by the bytes.
    pub fn prg(&self) -> Vec<u8> {
        [&self.load_address.to_le_bytes()[..], &self.bytes].concat()
    }
}

/// Where an item lies. The size of an align or origin is that of its gap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub tag: u32,
    pub address: u16,
    pub size: u32,
    /// For a text, each line that made bytes, by address.
    pub lines: Vec<LinePlacement>,
}

/// Where a line of a text lies. A macro call is one line; a repeated line appears once a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinePlacement {
    /// Counted from 0.
    pub line: usize,
    pub address: u16,
    pub size: u32,
}

/// A part of one line of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// Counted from 0.
    pub line: usize,
    /// Byte offsets into the line.
    pub columns: Range<usize>,
    /// The same part, as byte offsets into the whole text.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The tag of the item at fault.
    pub tag: u32,
    /// Where in it, if it is a text.
    pub position: Option<Position>,
    pub message: String,
    /// What to try.
    pub help: Option<String>,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = &self.position {
            write!(formatter, "line {}: ", position.line + 1)?;
        }
        formatter.write_str(&self.message)?;
        match &self.help {
            Some(help) => write!(formatter, " ({help})"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}
