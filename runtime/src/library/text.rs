//! Numbers as `PRINT` and `STR$` show them. Every character is the same in ASCII and PETSCII.
//! A FLOAT's text is [`crate::float::Float::to_text`].

/// The size of buffer that any `..._to_text` routine can fill, as `-1.23457E+06` does.
pub const NUMBER_CAPACITY: u8 = 12;

/// A BYTE, WORD, INT or LONG, given by its true value.
pub fn integer(value: i32) -> Vec<u8> {
    value.to_string().into_bytes()
}

/// A DECIMAL, always with four digits.
pub fn decimal(digits: u16) -> Vec<u8> {
    let digit = |shift: u16| b'0' + ((digits >> shift) & 15) as u8;
    [12, 8, 4, 0].map(digit).to_vec()
}
