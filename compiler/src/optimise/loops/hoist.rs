//! Moves invariant operations and loads out of loops, from the innermost outwards.
//!
//! What moves has no effect, so running it when the loop would not have is harmless. The exception is a division,
//! whose divisor may be tested inside the loop. Comparisons stay, since a flag cannot be kept.

use index_vec::{IndexVec, index_vec};

use crate::analysis::{Location, Summaries, Touch, is_volatile};
use crate::ir::{BinaryOp, BlockId, Cfg, Function, Op, Program, Type, Value};

/// In a loop of more blocks than this, a block that a turn can skip is taken to be rare.
const SMALL_LOOP: usize = 16;

/// `cfg` has preheaders.
pub fn hoist_invariants(program: &Program, summaries: &Summaries, function: &mut Function, cfg: &Cfg) {
    let mut homes: IndexVec<Value, Option<BlockId>> = index_vec![None; function.values.len()];
    for &block in &cfg.order {
        function.blocks[block].instructions.iter().for_each(|&value| homes[value] = Some(block));
    }
    let has_landings = function.has_landings();
    for (id, found) in cfg.loops.iter_enumerated() {
        let Some(preheader) = super::preheader(function, cfg, id) else { continue };
        let effects = super::effects(summaries, function, cfg, id);
        if effects.marks || (effects.opaque && has_landings) {
            continue;
        }
        for &block in &found.blocks {
            let every_turn = found.latches.iter().all(|&latch| cfg.dominates(block, latch));
            if !every_turn && found.blocks.len() > SMALL_LOOP {
                continue;
            }
            let mut instructions = std::mem::take(&mut function.blocks[block].instructions);
            instructions.retain(|&value| {
                let op = function.op(value);
                let mut moves = match *op {
                    Op::Load(place) => {
                        let written =
                            Touch::Several(&effects.writes).reaches(program, Location::of(function, place, None));
                        !written && !is_volatile(program, place)
                    }
                    Op::Binary(
                        BinaryOp::DivideSigned | BinaryOp::DivideUnsigned | BinaryOp::RemainderUnsigned,
                        _,
                        divisor,
                    ) => every_turn && function.as_constant(divisor).is_some_and(|bits| bits != 0),
                    Op::Library(..) => every_turn && op.is_pure(),
                    _ => op.is_pure() && function.ty(value) != Type::Bool,
                };
                op.for_each_operand(|operand| moves &= homes[operand].is_none_or(|home| !cfg.loop_contains(id, home)));
                if moves {
                    homes[value] = Some(preheader);
                    function.blocks[preheader].instructions.push(value);
                }
                !moves
            });
            function.blocks[block].instructions = instructions;
        }
    }
}
