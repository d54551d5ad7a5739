//! The keys and joysticks that are held. Takes what CIA 1 drives; gives what its pins read.

/// A control port. Games mostly read `Two`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    One,
    Two,
}

/// The switches of a joystick that are closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Joystick {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
    pub fire: bool,
}
