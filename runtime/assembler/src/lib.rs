//! The 6502 table, assembler, linker and disassembler.
//!
//! [`link`] takes a list of [`Item`]s (structured code from the compiler, and source text in the
//! DASM dialect) and gives an [`Image`]. [`assemble`] does the same for one text, and [`scan`]
//! reads the names in a text without assembling it.

mod disassemble;
mod image;
mod item;
mod table;

pub use disassemble::{Disassembled, disassemble};
pub use image::{Error, Image, LinePlacement, Placement, Position};
pub use item::{Expr, Item, ItemKind, Namespace, Symbol, Text};
pub use table::{Mnemonic, Mode, Opcode, Registers};

/// Lays `items` out from `start`, in order.
pub fn link(_items: &[Item], _start: u16) -> Result<Image, Vec<Error>> {
    todo!()
}

/// Assembles one whole text in the system namespace. It loads at its first `org`, or else at `start`.
pub fn assemble(_source: &str, _start: u16) -> Result<Image, Vec<Error>> {
    todo!()
}

/// The names and numbers in a text, each list in order of first appearance and without repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scan {
    /// Labels and symbols that the text defines. Local ones keep their dot.
    pub defines: Vec<String>,
    /// Symbols that its operands name, whether or not it defines them.
    pub mentions: Vec<String>,
    /// Its `{names}`, in lower case.
    pub bindings: Vec<String>,
    /// Every numeric literal.
    pub numbers: Vec<i64>,
    /// The literals that may be addresses: those outside immediate operands and data.
    pub addresses: Vec<i64>,
    /// Macros that it defines, in lower case.
    pub macros_defined: Vec<String>,
    /// Macros that it calls, in lower case.
    pub macros_called: Vec<String>,
}

/// Reads the names and numbers in a text without assembling it.
pub fn scan(_source: &str) -> Scan {
    todo!()
}
