//! The whole-program optimiser: IR in, IR that does the same for less out. [`optimise`] lists the passes.

mod common;
mod control;
mod dead_code;
mod edit;
mod fold;
mod loops;
mod promote;
mod ssa;

use crate::analysis::{CallGraph, Summaries};
use crate::ir::{self, Cfg, Function, Program, Type};
use crate::options::{Level, Options};
use fold::Addressing;

/// The most times that the cleaning passes are repeated for what one of them opens up for another.
const CLEANING_ROUNDS: usize = 6;

pub fn optimise(program: &mut Program, options: &Options) {
    let mut passes = Passes { program, options };
    passes.whole("unreachable blocks", |program| program.functions.iter_mut().for_each(control::remove_unreachable));
    passes.whole("promote temporaries", promote::promote_temporaries);
    if options.level == Level::None {
        return;
    }
    passes.each("clean", |context, function| clean(context, function, Addressing::Open));
    passes.whole("promote", promote::promote);
    passes.each("clean", |context, function| clean(context, function, Addressing::Open));
}

/// Cleans up after the back end has rewritten addressing, and leaves its choices as they are.
pub fn tidy(program: &mut Program, options: &Options) {
    if options.level == Level::None {
        return;
    }
    Passes { program, options }.each("tidy", |context, function| {
        clean(context, function, Addressing::Chosen);
        let cfg = loops::with_preheaders(function);
        loops::hoist::hoist_invariants(context.program, context.summaries, function, &cfg);
        clean(context, function, Addressing::Chosen);
    });
}

fn clean(context: &Context, function: &mut Function, addressing: Addressing) {
    for _ in 0..CLEANING_ROUNDS {
        let mut changed = control::simplify_control(function);
        dead_code::remove_dead_code(context.program, function);
        changed |= fold::fold(context.program, function, addressing);
        changed |= common::share_common_values(context.summaries, function, &Cfg::of(function));
        if !changed {
            return;
        }
    }
    control::simplify_control(function);
    dead_code::remove_dead_code(context.program, function);
}

/// What a pass on one function knows of the rest. That function is out of `program` meanwhile.
struct Context<'a> {
    program: &'a Program,
    summaries: &'a Summaries,
}

struct Passes<'a> {
    program: &'a mut Program,
    options: &'a Options,
}

impl Passes<'_> {
    fn whole(&mut self, name: &str, pass: impl FnOnce(&mut Program)) {
        pass(self.program);
        if (self.options.verify || cfg!(test))
            && let Err(fault) = ir::verify(self.program)
        {
            panic!("the pass `{name}` left bad IR: {fault}\n{}", self.program);
        }
    }

    fn each(&mut self, name: &str, pass: impl Fn(&Context, &mut Function)) {
        self.whole(name, |program| {
            let calls = CallGraph::of(program);
            let summaries = Summaries::of(program, &calls);
            for id in calls.bottom_up() {
                let stand_in = Function::new("", crate::source::Span::default(), Vec::new(), Type::Void);
                let mut function = std::mem::replace(&mut program.functions[id], stand_in);
                pass(&Context { program, summaries: &summaries }, &mut function);
                program.functions[id] = function;
            }
        });
    }
}
