//! Takes three ROM images; gives a set that fits the sockets, or says which does not.

use std::fmt;

use breadbin_runtime::{font, kernal};

/// A user's own KERNAL, BASIC and character ROMs.
#[derive(Clone)]
pub struct Roms {
    pub(crate) kernal: Vec<u8>,
    pub(crate) basic: Vec<u8>,
    pub(crate) chargen: Vec<u8>,
}

/// Why ROM images cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RomError {
    WrongSize {
        name: &'static str,
        length: usize,
        expected: usize,
    },
    /// After a reset the KERNAL never came to serve its timer interrupt.
    DoesNotBoot,
}

impl Roms {
    pub fn new(kernal: Vec<u8>, basic: Vec<u8>, chargen: Vec<u8>) -> Result<Self, RomError> {
        for (name, image, expected) in [("kernal", &kernal, 8192), ("basic", &basic, 8192), ("chargen", &chargen, 4096)]
        {
            if image.len() != expected {
                return Err(RomError::WrongSize { name, length: image.len(), expected });
            }
        }
        Ok(Self { kernal, basic, chargen })
    }

    /// Our own KERNAL and font, and the stand-in for BASIC.
    pub(crate) fn bundled() -> Self {
        Self { kernal: kernal::rom().to_vec(), basic: kernal::basic_rom().to_vec(), chargen: font::rom().to_vec() }
    }
}

impl fmt::Display for RomError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WrongSize { name, length, expected } => {
                write!(out, "the ROM image `{name}` has {length} bytes, and a C64's has {expected}")
            }
            Self::DoesNotBoot => {
                write!(out, "the ROM images do not start a C64; check that `kernal` and `basic` are not swapped")
            }
        }
    }
}

impl std::error::Error for RomError {}
