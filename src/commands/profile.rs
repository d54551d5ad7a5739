//! `breadbin profile`: a source in; its cycles by routine, by line and by frame out.
//!
//! Code with no source line (the library, the KERNAL) is charged to the line that was running when it began.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::process::ExitCode;

use breadbin_assembler::{Mnemonic, Opcode};
use breadbin_emulator::{CYCLES_PER_SECOND, Step, StepKind};
use serde::Serialize;

use super::run::{self, Shared};
use crate::build::Build;
use crate::failure::{Failure, Result};
use crate::host::console::{self, counted, grouped, harmless};
use crate::running::Game;

const MAIN_PROGRAM: &str = "(main program)";

/// Run a program and show where its cycles go
#[derive(clap::Args)]
#[command(after_help = "\
Library calls and inlined code count towards the line that caused them. To time frames, write to $D7FE once in each.

Example:
  breadbin profile game.bas --no-idle --marks 100")]
pub struct Args {
    /// How many of the busiest lines to show; the JSON report has all
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    #[command(flatten)]
    shared: Shared,
}

pub fn execute(args: &Args) -> Result<ExitCode> {
    let shared = &args.shared;
    let game = Game::open(&shared.file, shared.compile)?;
    let build = game.build.as_ref().ok_or_else(|| {
        Failure::Call(format!("a profile needs the source, and {} is already compiled", shared.file.display()))
    })?;
    let mut meter = Meter::new(build);
    let (session, ending) = run::perform(&game, shared, Some(&mut |step| meter.count(step)))?;
    let (routines, lines) = meter.totals(build);
    let (cycles, frames) = (session.machine.cycles(), Frames::between(session.machine.marks()));
    let profile = Profile { stop: ending.name(), cycles, frames, routines, lines };
    if shared.json {
        console::print_json(&profile)?;
    } else {
        console::print(&harmless(&profile.draw(args.top)))?;
    }
    Ok(run::conclude(&session, &ending, &shared.run))
}

/// Who pays for a step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Payer {
    /// The compiled instruction at this address.
    Instruction(u16),
    StartAndExit,
    Interrupts,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Cost {
    cycles: u64,
    /// The part spent in the library and the KERNAL.
    library_cycles: u64,
}

struct Meter {
    /// By address.
    has_source: Vec<bool>,
    instructions: Vec<Cost>,
    start_and_exit: Cost,
    interrupts: Cost,
    payer: Payer,
    /// For each interrupt under way, the stack pointer and the payer to go back to.
    interrupted: Vec<(u8, Payer)>,
}

impl Meter {
    fn new(build: &Build) -> Self {
        Self {
            has_source: (0..=u16::MAX).map(|address| build.span_at(address).is_some()).collect(),
            instructions: vec![Cost::default(); 0x1_0000],
            start_and_exit: Cost::default(),
            interrupts: Cost::default(),
            payer: Payer::StartAndExit,
            interrupted: Vec::new(),
        }
    }

    fn count(&mut self, step: &Step) {
        let (own, returns) = match step.kind {
            StepKind::Interrupt => {
                self.interrupted.push((step.stack_pointer, self.payer));
                self.payer = Payer::Interrupts;
                (false, false)
            }
            StepKind::Instruction { opcode } => {
                (self.has_source[usize::from(step.pc)], Opcode::decode(opcode).mnemonic == Mnemonic::Rts)
            }
        };
        if own {
            self.payer = Payer::Instruction(step.pc);
        }
        let cost = match self.payer {
            Payer::Instruction(address) => &mut self.instructions[usize::from(address)],
            Payer::StartAndExit => &mut self.start_and_exit,
            Payer::Interrupts => &mut self.interrupts,
        };
        cost.add(Cost { cycles: step.cycles.into(), library_cycles: if own { 0 } else { step.cycles.into() } });

        if let Some((_, payer)) = self.interrupted.pop_if(|(pointer, _)| step.after.stack_pointer >= *pointer) {
            self.payer = payer;
        } else if own && returns && !self.interrupted.is_empty() {
            // What follows a handler is the system's work, not that of its last line.
            self.payer = Payer::Interrupts;
        }
    }

    /// Both lists add up to the run's cycles, and have the busiest first.
    fn totals<'a>(&self, build: &'a Build) -> (Vec<RoutineCost<'a>>, Vec<LineCost<'a>>) {
        let mut by_routine = BTreeMap::<&str, Cost>::new();
        let mut by_line = BTreeMap::<_, Cost>::new();
        for (address, &cost) in (0..=u16::MAX).zip(&self.instructions).filter(|(_, cost)| cost.cycles > 0) {
            let span = build.span_at(address).expect("only instructions with a source pay");
            by_routine.entry(build.routine_of(span).unwrap_or(MAIN_PROGRAM)).or_default().add(cost);
            by_line.entry(build.line_of(span)).or_default().add(cost);
        }
        let mut lines: Vec<_> = by_line
            .into_iter()
            .map(|(line, cost)| {
                let file = build.sources.file(line.file).path.to_string_lossy().into_owned();
                LineCost { file: Some(file), line: Some(line.number), text: build.text_of(line), cost }
            })
            .collect();
        for (name, cost) in [("(start and exit)", self.start_and_exit), ("(system interrupts)", self.interrupts)] {
            if cost.cycles > 0 {
                by_routine.insert(name, cost);
                lines.push(LineCost { file: None, line: None, text: name, cost });
            }
        }
        let mut routines: Vec<_> = by_routine.into_iter().map(|(name, cost)| RoutineCost { name, cost }).collect();
        routines.sort_by_key(|routine| Reverse(routine.cost.cycles));
        lines.sort_by_key(|line| Reverse(line.cost.cycles));
        (routines, lines)
    }
}

impl Cost {
    fn add(&mut self, other: Self) {
        self.cycles += other.cycles;
        self.library_cycles += other.library_cycles;
    }
}

#[derive(Serialize)]
struct Profile<'a> {
    stop: &'static str,
    cycles: u64,
    frames: Option<Frames>,
    routines: Vec<RoutineCost<'a>>,
    lines: Vec<LineCost<'a>>,
}

#[derive(Serialize)]
struct RoutineCost<'a> {
    name: &'a str,
    #[serde(flatten)]
    cost: Cost,
}

#[derive(Serialize)]
struct LineCost<'a> {
    file: Option<String>,
    line: Option<usize>,
    text: &'a str,
    #[serde(flatten)]
    cost: Cost,
}

/// The times from one mark to the next.
#[derive(Serialize)]
struct Frames {
    count: u64,
    mean: u64,
    worst: u64,
    /// Counted from 1.
    worst_frame: u64,
}

impl Frames {
    fn between(marks: &[u64]) -> Option<Self> {
        let lengths = marks.windows(2).map(|pair| pair[1] - pair[0]);
        let (worst, Reverse(worst_frame)) = lengths.clone().zip((1..).map(Reverse)).max()?;
        let count = lengths.len() as u64;
        Some(Self { count, mean: lengths.sum::<u64>() / count, worst, worst_frame })
    }
}

impl Profile<'_> {
    fn draw(&self, top: usize) -> String {
        let seconds = self.cycles as f64 / CYCLES_PER_SECOND as f64;
        let mut text =
            format!("{} cycles, {seconds:.2} seconds on a C64 (stop: {})\n", grouped(self.cycles), self.stop);
        if let Some(Frames { count, mean, worst, worst_frame }) = self.frames {
            let rate = CYCLES_PER_SECOND as f64 / mean as f64;
            let (count, mean, worst) = (counted(count, "frame"), grouped(mean), grouped(worst));
            text += &format!("{count}: mean {mean} cycles ({rate:.1} a second), worst {worst} (frame {worst_frame})\n");
        }
        let heading = |subject| format!("\n{:>13} {:>6} {:>13}  {subject}\n", "Cycles", "Share", "In library");
        let row = |cost: Cost, subject: &str| {
            let share = 100.0 * cost.cycles as f64 / self.cycles as f64;
            format!("{:>13} {share:5.1}% {:>13}  {subject}\n", grouped(cost.cycles), grouped(cost.library_cycles))
        };
        text += &heading("Routine");
        text.extend(self.routines.iter().map(|routine| row(routine.cost, routine.name)));
        text += &heading("Line");
        let (shown, others) = self.lines.split_at(top.min(self.lines.len()));
        let place = |line: &LineCost| Some(format!("{}:{}", line.file.as_ref()?, line.line?));
        let width = shown.iter().filter_map(place).map(|place| place.chars().count()).max().unwrap_or(0);
        for line in shown {
            let subject = place(line).map_or(line.text.to_string(), |place| format!("{place:width$}  {}", line.text));
            text += &row(line.cost, &subject);
        }
        if !others.is_empty() {
            let mut rest = Cost::default();
            others.iter().for_each(|line| rest.add(line.cost));
            text += &row(rest, &format!("({})", counted(others.len() as u64, "other line")));
        }
        text
    }
}
