//! The lexer, parser and syntax tree of XC=BASIC.

mod command;
mod operator;

pub use command::{Command, InterruptSource, SpriteCommand, VideoMode, VoiceCommand, Waveform};
pub use operator::{BinaryOperator, Comparison, UnaryOperator};
