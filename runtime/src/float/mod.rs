//! BASIC's FLOAT, bit for bit as the library's 6502 routines compute it, so that constants can be folded.
//!
//! A FLOAT is an exponent byte `e`, then a 24-bit mantissa `m`, high byte first, whose top bit is an implied 1
//! and holds the sign. Its value is `m * 2^(e - 152)`, or zero if `e` is 0. Every operation rounds to nearest,
//! with ties away from zero. Underflow gives zero and overflow is an error.

mod functions;
mod text;

use std::cmp::Ordering;
use std::fmt;

use crate::library::ErrorCode;

/// The exponent at which the mantissa is the value itself.
const INTEGER_EXPONENT: i32 = 152;
const SIGN: u8 = 0x80;

/// Equality is that of the bytes; [`Float::compare`] compares values.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Float([u8; 4]);

impl Float {
    pub const ZERO: Self = Self([0; 4]);
    pub const ONE: Self = Self([0x81, 0, 0, 0]);

    /// From the bytes in memory order.
    pub const fn from_bytes(bytes: [u8; 4]) -> Self {
        Self(bytes)
    }

    pub const fn to_bytes(self) -> [u8; 4] {
        self.0
    }

    /// From the bytes read as a little-endian number, which has the exponent lowest.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits.to_le_bytes())
    }

    pub const fn to_bits(self) -> u32 {
        u32::from_le_bytes(self.0)
    }

    /// A literal such as `-1.5e3`, rounded with ties to even. `None` if it is malformed or too large.
    pub fn from_literal(text: &str) -> Option<Self> {
        let single: f32 = text.parse().ok()?;
        // A FLOAT keeps all its bits a little below where an `f32` starts to lose them.
        if single.is_subnormal() { Self::from_f64(text.parse().ok()?) } else { Self::from_f64(single.into()) }
    }

    /// The nearest FLOAT, or `None` if the value is too large or not a number.
    pub fn from_f64(value: f64) -> Option<Self> {
        let exponent = ((value.to_bits() >> 52) & 0x7FF) as i32 - 1022 + 128;
        let mantissa = (value.to_bits() >> 21) as u32 | 1 << 31;
        Self::round(value < 0.0, exponent, mantissa).ok()
    }

    /// The exact value.
    pub fn to_f64(self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        let magnitude = f64::from(self.mantissa()) * 2f64.powi(self.exponent() - INTEGER_EXPONENT);
        if self.is_negative() { -magnitude } else { magnitude }
    }

    /// Exact for every value of the integer types.
    pub fn from_integer(value: i32) -> Self {
        Self::round(value < 0, INTEGER_EXPONENT + 8, value.unsigned_abs()).expect("32 bits are far from overflow")
    }

    /// The floor, of which a conversion keeps the low bits. It is 0 for a magnitude of 2^24 or more.
    pub fn to_integer(self) -> i32 {
        if self.exponent() > INTEGER_EXPONENT {
            return 0;
        }
        self.to_f64().floor() as i32
    }

    pub fn is_zero(self) -> bool {
        self.0[0] == 0
    }

    pub fn is_negative(self) -> bool {
        !self.is_zero() && self.0[1] & SIGN != 0
    }

    /// Flips the sign bit, also of zero, as compiled code does.
    pub fn negated(mut self) -> Self {
        self.0[1] ^= SIGN;
        self
    }

    pub fn abs(mut self) -> Self {
        self.0[1] &= !SIGN;
        self
    }

    pub fn compare(self, other: Self) -> Ordering {
        self.to_f64().total_cmp(&other.to_f64())
    }

    /// As in XC=BASIC, the operand with the lower exponent is cut 8 bits below the other's last bit.
    pub fn plus(self, other: Self) -> Result<Self, ErrorCode> {
        let (large, small) = if other.exponent() > self.exponent() { (other, self) } else { (self, other) };
        let distance = large.exponent() - small.exponent();
        if small.is_zero() || distance > 25 {
            return Ok(large);
        }
        let aligned = |value: Self, shift: i32| {
            let magnitude = (i64::from(value.mantissa()) << 8) >> shift;
            if value.is_negative() { -magnitude } else { magnitude }
        };
        let sum = aligned(large, 0) + aligned(small, distance);
        let carry = i32::from(sum.abs() >= 1 << 32);
        Self::round(sum < 0, large.exponent() + carry, (sum.abs() >> carry) as u32)
    }

    pub fn minus(self, other: Self) -> Result<Self, ErrorCode> {
        self.plus(other.negated())
    }

    pub fn times(self, other: Self) -> Result<Self, ErrorCode> {
        if self.is_zero() || other.is_zero() {
            return Ok(Self::ZERO);
        }
        let product = (u64::from(self.mantissa()) * u64::from(other.mantissa())) >> 16;
        let negative = self.is_negative() != other.is_negative();
        Self::round(negative, self.exponent() + other.exponent() - 128, product as u32)
    }

    pub fn divided_by(self, other: Self) -> Result<Self, ErrorCode> {
        if other.is_zero() {
            return Err(ErrorCode::DIVISION_BY_ZERO);
        }
        if self.is_zero() {
            return Ok(Self::ZERO);
        }
        let quotient = (u64::from(self.mantissa()) << 31) / u64::from(other.mantissa());
        let negative = self.is_negative() != other.is_negative();
        Self::round(negative, self.exponent() - other.exponent() + 129, quotient as u32)
    }

    /// `self - other * FLOOR(self / other)`, with each step rounded.
    pub fn modulo(self, other: Self) -> Result<Self, ErrorCode> {
        self.minus(self.divided_by(other)?.floor().times(other)?)
    }

    pub fn floor(self) -> Self {
        if self.exponent() >= INTEGER_EXPONENT {
            return self;
        }
        Self::from_integer(self.to_integer())
    }

    fn exponent(self) -> i32 {
        self.0[0].into()
    }

    /// With its implied top bit.
    fn mantissa(self) -> u32 {
        u32::from_be_bytes([0, self.0[1] | SIGN, self.0[2], self.0[3]])
    }

    /// The FLOAT nearest to `mantissa * 2^(exponent - 160)`.
    pub(crate) fn round(negative: bool, exponent: i32, mantissa: u32) -> Result<Self, ErrorCode> {
        let shift = mantissa.leading_zeros();
        let exponent = exponent - shift as i32;
        if mantissa == 0 || exponent <= 0 {
            return Ok(Self::ZERO);
        }
        let (rounded, carried) = (mantissa << shift).overflowing_add(0x80);
        let exponent = u8::try_from(exponent + i32::from(carried)).or(Err(ErrorCode::OVERFLOW))?;
        let [high, middle, low, _] = rounded.to_be_bytes();
        let sign = if negative { SIGN } else { 0 };
        Ok(Self([exponent, (high & !SIGN) | sign, middle, low]))
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = u32::from_be_bytes(self.0);
        write!(formatter, "{:?} (${bytes:08X})", self.to_f64() as f32)
    }
}
