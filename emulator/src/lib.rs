//! A PAL Commodore 64 that needs no ROM files.
