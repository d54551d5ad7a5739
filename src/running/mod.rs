//! Takes a file and the options of a run; gives a machine that runs it and can say, in BASIC's terms, why it stopped.

mod drive;
mod fault;
mod game;
pub mod keys;
mod options;
mod report;
mod session;

pub use game::Game;
pub use options::{MachineArgs, RunArgs};
pub use report::Report;
pub use session::{Ending, Session, remaining};
