//! What runs on the C64, and the facts of the machine.

pub mod crunch;
pub mod disk;
pub mod font;
pub mod kernal;
pub mod keyboard;
pub mod memory_map;
pub mod petscii;

pub mod float;
pub mod library;
