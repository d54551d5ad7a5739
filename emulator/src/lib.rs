//! A PAL Commodore 64 that needs no ROM files.
#![allow(unused)]

mod control;
mod input;
mod program;
mod roms;
mod screen;

pub use control::{Limits, Options, Registers, Step, StepKind, Stop};
pub use input::{Joystick, Port};
pub use program::{LoadError, Program};
pub use roms::{RomError, Roms};
pub use screen::{PALETTE, Picture, Snapshot};
use std::ops::ControlFlow;

pub const CYCLES_PER_FRAME: u64 = 63 * 312;
pub const CYCLES_PER_SECOND: u64 = 985_248;

/// A file on drive 8. The name is PETSCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskFile {
    pub name: Vec<u8>,
    pub kind: FileKind,
    pub bytes: Vec<u8>,
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Program,
    Sequential,
    User,
}

#[derive(Clone)]
pub struct Machine;

impl Machine {
    /// Fails only when `options.roms` do not boot.
    pub fn new(program: &Program, options: Options) -> Result<Self, RomError> {
        todo!()
    }
    pub fn run(&mut self, limits: Limits) -> Stop {
        todo!()
    }
    pub fn run_observed(&mut self, limits: Limits, observer: impl FnMut(&Step) -> ControlFlow<()>) -> Stop {
        todo!()
    }
    /// Queues PETSCII keys; each is typed when the program finds the keyboard buffer empty.
    pub fn type_keys(&mut self, keys: &[u8]) {
        todo!()
    }
    /// `row` is the bit of $DC00, `column` that of $DC01.
    pub fn set_key(&mut self, row: u8, column: u8, held: bool) {
        todo!()
    }
    pub fn set_joystick(&mut self, port: Port, joystick: Joystick) {
        todo!()
    }
    pub fn set_paddles(&mut self, port: Port, positions: [u8; 2]) {
        todo!()
    }
    /// Lets go of every key and joystick.
    pub fn release_all(&mut self) {
        todo!()
    }
    pub fn press_restore(&mut self) {
        todo!()
    }
    pub fn set_breakpoint(&mut self, address: u16, set: bool) {
        todo!()
    }
    pub fn cycles(&self) -> u64 {
        todo!()
    }
    pub fn marks(&self) -> &[u64] {
        todo!()
    }
    pub fn key_polls(&self) -> &[u64] {
        todo!()
    }
    pub fn snapshot(&self) -> Snapshot {
        todo!()
    }
    pub fn picture(&self) -> Picture {
        todo!()
    }
    pub fn registers(&self) -> Registers {
        todo!()
    }
    /// What the CPU would read, with no side effect.
    pub fn peek(&self, address: u16) -> u8 {
        todo!()
    }
    /// All 64 KB of RAM, whatever is banked over it.
    pub fn ram(&self) -> &[u8] {
        todo!()
    }
    pub fn poke(&mut self, address: u16, value: u8) {
        todo!()
    }
    /// Drive 8, in directory order.
    pub fn disk(&self) -> &[DiskFile] {
        todo!()
    }
    pub fn insert_disk(&mut self, files: Vec<DiskFile>) {
        todo!()
    }
}
