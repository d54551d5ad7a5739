//! Turns a long chain of tests of one byte against nearby constants, as SELECT CASE gives, into a jump table.

use index_vec::index_vec;

use super::Context;
use super::edit::Builder;
use crate::analysis::{Condition, Uses};
use crate::ir::{BinaryOp, BlockId, Cfg, Comparison, Function, Terminator, Type, Value};

/// Half of a shorter chain is passed in the time that a jump through a table takes.
const SHORTEST: usize = 10;
/// A table's entry is half the size of a test, so it may have this many for each.
const ENTRIES_FOR_A_TEST: usize = 2;

/// A block's branch on whether a byte is a constant.
#[derive(Clone, Copy)]
struct Test {
    block: BlockId,
    byte: Value,
    bits: u32,
    equal: BlockId,
    unequal: BlockId,
}

impl Test {
    fn ending(function: &Function, block: BlockId) -> Option<Self> {
        let Terminator::Branch { then, otherwise, .. } = function.blocks[block].terminator else { return None };
        let Condition { comparison, left: byte, right } = Condition::on_edge(function, block, then)?;
        let (equal, unequal) = match comparison {
            Comparison::Equal => (then, otherwise),
            Comparison::NotEqual => (otherwise, then),
            _ => return None,
        };
        let bits = function.as_constant(right).filter(|_| function.ty(byte) == Type::I8)?;
        Some(Self { block, byte, bits, equal, unequal })
    }
}

pub fn make_jump_tables(_: &Context, function: &mut Function) -> bool {
    let cfg = Cfg::of(function);
    let uses = Uses::of(function, &cfg);
    let mut seen = index_vec![false; function.blocks.len()];
    let mut chains = Vec::new();
    for &block in &cfg.order {
        let following = |test: &Test| {
            let next = &function.blocks[test.unequal];
            let only_tests = matches!(next.instructions[..], [flag] if uses.is_used_once(flag) && next.terminator.operands() == [flag]);
            let private = cfg.predecessors[test.unequal].len() == 1 && next.landing.is_none();
            Test::ending(function, test.unequal).filter(|next| only_tests && private && next.byte == test.byte)
        };
        let first = Test::ending(function, block).filter(|_| !seen[block]);
        let chain: Vec<_> = std::iter::successors(first, following).collect();
        chain.iter().for_each(|test| seen[test.block] = true);
        chains.extend(Some(chain).filter(|chain| chain.len() >= SHORTEST));
    }
    chains.iter().filter(|chain| tabulate(function, chain)).count() > 0
}

/// Each case gets a block of its own on the way, which its phis can name. Whether the constants were near enough.
fn tabulate(function: &mut Function, chain: &[Test]) -> bool {
    let (lowest, highest) = chain.iter().fold((255, 0), |(low, high), test| (test.bits.min(low), test.bits.max(high)));
    let entries = (highest - lowest + 1) as usize;
    if entries > chain.len() * ENTRIES_FOR_A_TEST {
        return false;
    }
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let default = function.split_edge(last.block, last.unequal);
    let mut targets = vec![default; entries];
    for test in chain.iter().rev() {
        targets[(test.bits - lowest) as usize] = function.split_edge(test.block, test.equal);
    }
    let index = Builder::at_end(function, first.block).with_constant(BinaryOp::Subtract, first.byte, lowest);
    function.blocks[first.block].terminator = Terminator::Switch { index, targets, default };
    true
}
