//! What the linker takes: items, their expressions and the symbols in those.

use std::fmt;
use std::ops::{Add, Sub};
use std::sync::Arc;

use crate::{Mnemonic, Mode};

/// Equal names in different namespaces are different symbols. The same goes for macros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Namespace {
    /// The compiler's and the library's names.
    System,
    /// The names in the program's ASM blocks.
    User,
}

/// A global name, cheap to clone. Letter case matters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol {
    pub namespace: Namespace,
    pub name: Arc<str>,
}

impl Symbol {
    pub fn system(name: impl AsRef<str>) -> Self {
        Self { namespace: Namespace::System, name: name.as_ref().into() }
    }

    pub fn user(name: impl AsRef<str>) -> Self {
        Self { namespace: Namespace::User, name: name.as_ref().into() }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

/// A value that is known once addresses are. Build one with `Expr::from(symbol) + 1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Expr {
    Number(i64),
    Symbol(Symbol),
    Sum(Box<Expr>, Box<Expr>),
    Difference(Box<Expr>, Box<Expr>),
    Low(Box<Expr>),
    High(Box<Expr>),
}

impl Expr {
    /// Bits 0 to 7.
    pub fn low(self) -> Self {
        Self::Low(Box::new(self))
    }

    /// Bits 8 to 15.
    pub fn high(self) -> Self {
        Self::High(Box::new(self))
    }
}

impl From<Symbol> for Expr {
    fn from(symbol: Symbol) -> Self {
        Self::Symbol(symbol)
    }
}

macro_rules! expr_from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Expr {
            fn from(number: $integer) -> Self {
                Self::Number(number.into())
            }
        }
    )*};
}
expr_from_integers!(u8 u16 u32 i32 i64);

impl<T: Into<Expr>> Add<T> for Expr {
    type Output = Self;

    fn add(self, other: T) -> Self {
        match other.into() {
            Self::Number(0) => self,
            other => Self::Sum(Box::new(self), Box::new(other)),
        }
    }
}

impl<T: Into<Expr>> Sub<T> for Expr {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self::Difference(Box::new(self), Box::new(other.into()))
    }
}

/// Prints in the dialect that the assembler reads.
impl fmt::Display for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grouped = |expr: &Expr| match expr {
            Self::Sum(..) | Self::Difference(..) => format!("[{expr}]"),
            _ => expr.to_string(),
        };
        match self {
            Self::Number(number @ ..=9) => write!(formatter, "{number}"),
            Self::Number(number @ ..=0xff) => write!(formatter, "${number:02x}"),
            Self::Number(number) => write!(formatter, "${number:04x}"),
            Self::Symbol(symbol) => write!(formatter, "{symbol}"),
            Self::Sum(left, right) => write!(formatter, "{left}+{}", grouped(right)),
            Self::Difference(left, right) => write!(formatter, "{left}-{}", grouped(right)),
            Self::Low(expr) => write!(formatter, "<{}", grouped(expr)),
            Self::High(expr) => write!(formatter, ">{}", grouped(expr)),
        }
    }
}

/// One piece of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Means nothing to the linker, and comes back in errors and placements.
    pub tag: u32,
    pub kind: ItemKind,
}

impl Item {
    pub fn new(tag: u32, kind: ItemKind) -> Self {
        Self { tag, kind }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// Gives the symbol the current address.
    Label(Symbol),
    /// `symbol = value`. Definitions may refer to each other in any order.
    Define(Symbol, Expr),
    /// One instruction. Modes without an operand ignore it, and addresses wrap at 64 KB.
    ///
    /// `ZeroPage` and `Absolute` both take whichever form suits the value. `ZeroPageX` and
    /// `ZeroPageY` widen when they must. `AbsoluteX` and `AbsoluteY` never narrow, because a
    /// zero-page index wraps at $100.
    Instruction(Mnemonic, Mode, Expr),
    /// A conditional branch, which becomes its inverse around a `JMP` when the target is too far.
    Branch(Mnemonic, Expr),
    Bytes(Vec<u8>),
    Byte(Expr),
    /// Two bytes, low first.
    Word(Expr),
    /// Pads with zeros up to a multiple of this.
    Align(u16),
    /// Continues at this address, filling the gap with $FF. Going backwards is an error.
    Origin(u16),
    /// Room for this many bytes: zeros in the file, or outside the file if no byte follows.
    Reserve(u32),
    Text(Text),
}

/// Source text in the DASM dialect. The texts of a namespace share its symbols and macros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub source: Arc<str>,
    pub namespace: Namespace,
    /// Texts with the same namespace and scope share their `.local` labels.
    pub scope: u32,
    /// What each `{name}` stands for. Letter case does not matter.
    pub bindings: Vec<(String, Expr)>,
}

impl Text {
    /// A text with no bindings.
    pub fn new(source: impl AsRef<str>, namespace: Namespace, scope: u32) -> Self {
        Self { source: source.as_ref().into(), namespace, scope, bindings: Vec::new() }
    }
}
