//! The user's computer: its files and its terminal.

pub mod console;
pub mod diagnostics;
pub mod files;
