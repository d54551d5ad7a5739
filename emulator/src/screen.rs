//! What the machine shows: as 40x25 characters, and as pixels.

/// The text screen that the VIC-II is pointed at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// Screen codes, by row.
    pub codes: [[u8; 40]; 25],
    /// Colour RAM, 0 to 15, by row.
    pub colours: [[u8; 40]; 25],
    /// The font is the second, lower-case half of a 4 KB character set.
    pub lower_case: bool,
    pub border: u8,
    pub background: u8,
    /// The characters tell the whole picture: standard text mode, the ROM font and no sprite.
    pub plain_text: bool,
}

/// One frame with its border.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Indices into `PALETTE`, row by row.
    pub pixels: Vec<u8>,
}

impl Picture {
    pub const WIDTH: usize = 384;
    pub const HEIGHT: usize = 272;
    /// Where the 320x200 display begins.
    pub const DISPLAY_LEFT: usize = 32;
    pub const DISPLAY_TOP: usize = 35;

    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * Self::WIDTH + x]
    }
}

/// Red, green and blue of the sixteen colours, by Philip Timmermann's Colodore model.
pub const PALETTE: [[u8; 3]; 16] = [
    [0x00, 0x00, 0x00],
    [0xFF, 0xFF, 0xFF],
    [0x81, 0x33, 0x38],
    [0x75, 0xCE, 0xC8],
    [0x8E, 0x3C, 0x97],
    [0x56, 0xAC, 0x4D],
    [0x2E, 0x2C, 0x9B],
    [0xED, 0xF1, 0x71],
    [0x8E, 0x50, 0x29],
    [0x55, 0x38, 0x00],
    [0xC4, 0x6C, 0x71],
    [0x4A, 0x4A, 0x4A],
    [0x7B, 0x7B, 0x7B],
    [0xA9, 0xFF, 0x9F],
    [0x70, 0x6D, 0xEB],
    [0xB2, 0xB2, 0xB2],
];
