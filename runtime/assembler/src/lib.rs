//! The 6502 table, assembler, linker and disassembler.
//!
//! [`link`] takes a list of [`Item`]s (structured code from the compiler, and source text in the
//! DASM dialect) and gives an [`Image`]. [`assemble`] does the same for one text, and [`scan`]
//! reads the names in a text without assembling it.

mod dialect;
mod disassemble;
mod image;
mod item;
mod linker;
mod table;

pub use dialect::{Scan, scan};
pub use disassemble::{Disassembled, disassemble};
pub use image::{Error, Image, LinePlacement, Placement, Position};
pub use item::{Expr, Item, ItemKind, Namespace, Symbol, Text};
pub use linker::{assemble, link};
pub use table::{Mnemonic, Mode, Opcode, Registers};
