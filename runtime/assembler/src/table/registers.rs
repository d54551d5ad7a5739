//! Sets of the 6502's registers and flags.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of registers and status flags. Combine sets with `|`, `&` and `-`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Registers(u16);

impl Registers {
    pub const NONE: Self = Self(0);
    pub const A: Self = Self(1);
    pub const X: Self = Self(1 << 1);
    pub const Y: Self = Self(1 << 2);
    /// The stack pointer.
    pub const S: Self = Self(1 << 3);
    pub const N: Self = Self(1 << 4);
    pub const V: Self = Self(1 << 5);
    pub const D: Self = Self(1 << 6);
    pub const I: Self = Self(1 << 7);
    pub const Z: Self = Self(1 << 8);
    pub const C: Self = Self(1 << 9);
    pub const FLAGS: Self = Self::from_letters("NVDIZC");
    pub const ALL: Self = Self::from_letters(Self::LETTERS);

    /// In the order of the bits.
    const LETTERS: &str = "AXYSNVDIZC";

    /// The set named by capital letters, such as `"ANZ"`. Other characters are ignored.
    pub const fn from_letters(letters: &str) -> Self {
        let mut bits = 0;
        let mut index = 0;
        while index < letters.len() {
            let mut bit = 0;
            while bit < Self::LETTERS.len() {
                if Self::LETTERS.as_bytes()[bit] == letters.as_bytes()[index] {
                    bits |= 1 << bit;
                }
                bit += 1;
            }
            index += 1;
        }
        Self(bits)
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOr for Registers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Registers {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Registers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Registers {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for Registers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members = Self::LETTERS.chars().enumerate().filter(|(bit, _)| self.0 >> bit & 1 == 1);
        write!(formatter, "{{{}}}", members.map(|(_, letter)| letter).collect::<String>())
    }
}
