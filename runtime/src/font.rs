//! Our font, as a character ROM.

pub const ROM_SIZE: usize = 0x1000;

/// The image for $D000 to $DFFF.
pub fn rom() -> &'static [u8; ROM_SIZE] {
    &[0; ROM_SIZE]
}
