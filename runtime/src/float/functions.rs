//! SQR, EXP, LOG and POW. Each takes the same steps, with the same constants, as `library/float_functions.s`.

use super::{Float, INTEGER_EXPONENT};
use crate::library::ErrorCode;

const fn constant(bytes: u32) -> Float {
    Float::from_bytes(bytes.to_be_bytes())
}

const HALF: Float = constant(0x8000_0000);
const LOG2_E: Float = constant(0x8138_AA3B);
/// ln 2 in two parts. The first is short, so its product with any exponent is exact.
const LN2_HIGH: Float = constant(0x8031_7200);
const LN2_LOW: Float = constant(0x6D3F_BE8E);
/// 1/7!, 1/6!, ... 1/0!
const EXP_SERIES: [Float; 8] = [
    constant(0x7450_0D01),
    constant(0x7736_0B61),
    constant(0x7A08_8889),
    constant(0x7C2A_AAAB),
    constant(0x7E2A_AAAB),
    HALF,
    Float::ONE,
    Float::ONE,
];
/// 2/9, 2/7, ... 2/1
const LOG_SERIES: [Float; 5] =
    [constant(0x7E63_8E39), constant(0x7F12_4925), constant(0x7F4C_CCCD), constant(0x802A_AAAB), constant(0x8200_0000)];

impl Float {
    /// The square root, correctly rounded.
    pub fn sqr(self) -> Result<Self, ErrorCode> {
        if self.is_zero() {
            return Ok(Self::ZERO);
        }
        if self.is_negative() {
            return Err(ErrorCode::ILLEGAL_QUANTITY);
        }
        let odd = self.exponent() % 2;
        let root = (u64::from(self.mantissa()) << (40 - odd)).isqrt();
        Self::round(false, (self.exponent() + odd) / 2 + 64, root as u32)
    }

    /// Splits off the nearest multiple of ln 2, which goes to the exponent, and sums a series for the rest.
    pub fn exp(self) -> Result<Self, ErrorCode> {
        if self.exponent() > 135 {
            return if self.is_negative() { Ok(Self::ZERO) } else { Err(ErrorCode::OVERFLOW) };
        }
        let twos = self.times(LOG2_E)?.plus(HALF)?.to_integer();
        let power = self.plus_multiple_of_ln2(-twos)?.series(&EXP_SERIES)?;
        Self::round(false, power.exponent() + twos, power.mantissa() << 8)
    }

    /// The natural logarithm: scales into about [0.7, 1.4], where ln x = 2 artanh((x - 1) / (x + 1)).
    pub fn log(self) -> Result<Self, ErrorCode> {
        if self.is_zero() || self.is_negative() {
            return Err(ErrorCode::ILLEGAL_QUANTITY);
        }
        let mut scaled = self;
        scaled.0[0] = if self.0[1] < 0x35 { 129 } else { 128 };
        let ratio = scaled.minus(Self::ONE)?.divided_by(scaled.plus(Self::ONE)?)?;
        let logarithm = ratio.times(ratio)?.series(&LOG_SERIES)?.times(ratio)?;
        logarithm.plus_multiple_of_ln2(self.exponent() - scaled.exponent())
    }

    /// Whole powers below 256 come from multiplication, so that they are exact where they can be.
    pub fn pow(self, power: Self) -> Result<Self, ErrorCode> {
        if power.is_zero() {
            return Ok(Self::ONE);
        }
        if self.is_zero() {
            return Ok(Self::ZERO);
        }
        let is_whole = power.floor() == power;
        if is_whole && power.exponent() <= 136 {
            let base = if power.is_negative() { Self::ONE.divided_by(self)? } else { self };
            return base.repeated_product(power.abs().to_integer());
        }
        let base = if is_whole { self.abs() } else { self };
        let magnitude = base.log()?.times(power)?.exp()?;
        let is_odd = power.exponent() <= INTEGER_EXPONENT && power.to_integer() % 2 != 0;
        Ok(if self.is_negative() && is_odd { magnitude.negated() } else { magnitude })
    }

    fn repeated_product(self, count: i32) -> Result<Self, ErrorCode> {
        (0..count.ilog2()).rev().try_fold(self, |product, bit| {
            let square = product.times(product)?;
            if (count >> bit) & 1 == 1 { square.times(self) } else { Ok(square) }
        })
    }

    fn plus_multiple_of_ln2(self, count: i32) -> Result<Self, ErrorCode> {
        [LN2_HIGH, LN2_LOW].iter().try_fold(self, |sum, &part| Self::from_integer(count).times(part)?.plus(sum))
    }

    /// The polynomial with these coefficients, highest power first.
    fn series(self, coefficients: &[Self]) -> Result<Self, ErrorCode> {
        (coefficients.iter()).try_fold(Self::ZERO, |sum, &next| sum.times(self)?.plus(next))
    }
}
