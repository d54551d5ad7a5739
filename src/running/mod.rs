//! Takes a file and the options of a run; gives a machine that runs it and can say, in BASIC's terms, why it stopped.

mod control;
mod fault;
mod game;
mod keys;
mod options;
mod report;
mod session;

pub use control::{Control, Switch};
pub use game::{Game, Opened};
pub use keys::Keys;
pub use options::{DEFAULT_MAX_CYCLES, LARGEST_COUNT, MachineArgs, RunArgs};
pub use report::Report;
pub use session::{Ending, Observer, Session, remaining};
