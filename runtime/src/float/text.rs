//! FLOAT to text and back, by the steps of `library/float_text.s`. Both scale by ten with 8 extra bits.

use super::{Float, INTEGER_EXPONENT};
use crate::library::ErrorCode;

const SIGNIFICANT_DIGITS: usize = 6;
/// From here on, ten times the digits so far might not fit in 32 bits.
const FULL_DIGITS: u32 = 25 << 24;

/// The value `mantissa * 2^(exponent - 160)`, with the top bit of the mantissa set.
struct Wide {
    mantissa: u32,
    exponent: i32,
}

impl Wide {
    fn multiply_by_ten(&mut self) {
        let sum = u64::from(self.mantissa) + u64::from(self.mantissa >> 2);
        let carry = (sum >> 32) as i32;
        self.mantissa = (sum >> carry) as u32;
        self.exponent += 3 + carry;
    }

    fn divide_by_ten(&mut self) {
        let shift = if self.mantissa >= 0xA000_0000 { 3 } else { 4 };
        self.mantissa = ((u64::from(self.mantissa) << shift) / 10) as u32;
        self.exponent -= shift;
    }
}

impl Float {
    /// What `PRINT` and `STR$` give. Every character is the same in ASCII and PETSCII.
    pub fn to_text(self) -> Vec<u8> {
        if self.is_zero() {
            return b"0".to_vec();
        }
        let (digits, point) = self.rounded_digits();
        let sign = if self.is_negative() { "-" } else { "" };
        let with_point = |digits: &str, place: usize| match digits.split_at_checked(place) {
            Some((whole, fraction)) if !fraction.is_empty() => format!("{sign}{whole}.{fraction}"),
            _ => format!("{sign}{digits:0<place$}"),
        };
        let text = match point {
            -1 => with_point(&format!("0{digits}"), 0),
            0..=6 => with_point(&digits, point as usize),
            _ => format!("{}E{:+03}", with_point(&digits, 1), point - 1),
        };
        text.into_bytes()
    }

    /// The significant digits without trailing zeros, and how many digits stand before the point.
    fn rounded_digits(self) -> (String, i32) {
        let mut value = Wide { mantissa: self.mantissa() << 8, exponent: self.exponent() };
        let mut tens = 0;
        while value.exponent > INTEGER_EXPONENT {
            value.divide_by_ten();
            tens += 1;
        }
        while value.exponent < INTEGER_EXPONENT - 3 {
            value.multiply_by_ten();
            tens -= 1;
        }
        let whole = value.mantissa >> (INTEGER_EXPONENT + 8 - value.exponent);
        let dropped = whole.ilog10() + 1 - SIGNIFICANT_DIGITS as u32;
        let digits = ((whole / 10u32.pow(dropped - 1) + 5) / 10).to_string();
        let point = digits.len() as i32 + dropped as i32 + tens;
        (digits.trim_end_matches('0').to_owned(), point)
    }

    /// `VAL` of PETSCII text.
    pub fn val(mut text: &[u8]) -> Result<Self, ErrorCode> {
        let negative = take_sign(&mut text);
        let (mut digits, mut tens, mut after_point) = (0, 0, false);
        loop {
            if let Some(digit) = take_digit(&mut text) {
                if digits < FULL_DIGITS {
                    digits = digits * 10 + digit;
                } else {
                    tens += 1;
                }
                tens -= i32::from(after_point);
            } else if !after_point && take(&mut text, b'.') {
                after_point = true;
            } else {
                break;
            }
        }
        if digits == 0 {
            return Ok(Self::ZERO);
        }
        if take(&mut text, b'E') {
            tens += take_exponent(&mut text);
        }
        let shift = digits.leading_zeros();
        let mut value = Wide { mantissa: digits << shift, exponent: INTEGER_EXPONENT + 8 - shift as i32 };
        (0..tens).for_each(|_| value.multiply_by_ten());
        (tens..0).for_each(|_| value.divide_by_ten());
        Self::round(negative, value.exponent, value.mantissa)
    }
}

fn take(text: &mut &[u8], character: u8) -> bool {
    let rest = text.strip_prefix(&[character]);
    *text = rest.unwrap_or(text);
    rest.is_some()
}

/// Whether the sign is a minus.
fn take_sign(text: &mut &[u8]) -> bool {
    !take(text, b'+') && take(text, b'-')
}

fn take_digit(text: &mut &[u8]) -> Option<u32> {
    let digit = char::from(*text.first()?).to_digit(10)?;
    *text = &text[1..];
    Some(digit)
}

/// Stops counting at 255, which is out of range whatever the digits before it were.
fn take_exponent(text: &mut &[u8]) -> i32 {
    let sign = if take_sign(text) { -1 } else { 1 };
    let mut exponent = 0;
    while let Some(digit) = take_digit(text) {
        exponent = if exponent < 25 { exponent * 10 + digit } else { 255 };
    }
    sign * exponent as i32
}
