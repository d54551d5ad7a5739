//! The state that the five random generators share, and their sequences, which are XC=BASIC's.

use crate::float::Float;

const MULTIPLIER: u64 = 11_879_546;

/// The state is the last `RND()`. The integer generators use its three mantissa bytes as a shift register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random {
    exponent: u8,
    seed: u32,
}

impl Default for Random {
    fn default() -> Self {
        Self { exponent: 128, seed: 0 }
    }
}

impl Random {
    /// `RANDOMIZE`, which keeps the low 24 bits and leaves the exponent alone.
    pub fn randomize(&mut self, seed: u32) {
        self.seed = seed & 0xFF_FFFF;
    }

    /// `RNDB()`: multiplies the seed by x^8 modulo x^24 + x^4 + x^3 + x + 1.
    pub fn byte(&mut self) -> u8 {
        let top = self.seed >> 16;
        self.seed = ((self.seed << 8) & 0xFF_FFFF) ^ top ^ (top << 1) ^ (top << 3) ^ (top << 4);
        self.seed as u8
    }

    /// `RNDW()` and `RNDI()`.
    pub fn word(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    /// `RNDL()`, as 24 bits.
    pub fn long(&mut self) -> u32 {
        u32::from_le_bytes([self.byte(), self.byte(), self.byte(), 0])
    }

    /// `RND()`, in (0, 1]: multiplies the state by a constant, then reverses the product's bytes.
    pub fn float(&mut self) -> Float {
        let mantissa = self.seed.swap_bytes() >> 8;
        let mut product = ((u64::from(mantissa | 0x80_0000) * MULTIPLIER) >> 16) as u32;
        let mut exponent = self.exponent + 24;
        if product < 1 << 31 {
            product *= 2;
            exponent -= 1;
        }
        // The generator also adds a tiny constant, which shows only at the lowest exponent and
        // only when it borrows from the product of a negative state.
        if exponent == 135 && mantissa >= 0x80_0000 {
            product -= 1;
        }
        let reversed = (product >> 8).swap_bytes() | u32::from(exponent);
        let result = Float::round(false, 128, reversed).expect("the result is at most 1");
        self.exponent = result.to_bytes()[0];
        self.seed = result.to_bits() >> 8;
        result
    }
}
