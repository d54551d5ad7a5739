//! Where each var is live, with or without SSA form but not with phis.
//!
//! The blocks are laid end to end. The instruction at position `p` reads at point `2p` and writes at `2p + 1`.

use std::collections::BTreeMap;
use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use super::{Body, Var};
use crate::ir::{BlockId, Cfg};

/// A set of points, as ranges that do not overlap.
#[derive(Clone, Debug, Default)]
pub struct Intervals(BTreeMap<u32, u32>);

impl Intervals {
    fn insert(&mut self, points: Range<u32>) {
        match self.0.range_mut(..points.start).next_back() {
            Some((_, end)) if *end == points.start => *end = points.end,
            _ => drop(self.0.insert(points.start, points.end)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Range<u32>> + '_ {
        self.0.iter().map(|(&start, &end)| start..end)
    }

    pub fn contains(&self, point: u32) -> bool {
        self.meets(point..point + 1)
    }

    fn meets(&self, points: Range<u32>) -> bool {
        self.0.range(..points.end).next_back().is_some_and(|(_, &end)| end > points.start)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let (few, many) = if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        few.iter().any(|points| many.meets(points))
    }

    /// The two must not overlap.
    pub fn absorb(&mut self, mut other: Self) {
        if self.0.len() < other.0.len() {
            std::mem::swap(self, &mut other);
        }
        other.iter().for_each(|points| self.insert(points));
    }
}

pub struct Liveness {
    /// Empty for what nothing defines: immediates, and the memory that a copy reads.
    pub intervals: IndexVec<Var, Intervals>,
    first_position: IndexVec<BlockId, u32>,
}

impl Liveness {
    pub fn of(body: &Body, cfg: &Cfg) -> Self {
        let mut first_position = index_vec![0; body.blocks.len()];
        // For each var, in order: the block, the point, and whether it is a read.
        let mut mentions: IndexVec<Var, Vec<(BlockId, u32, bool)>> = index_vec![Vec::new(); body.homes.len()];
        let mut position = 0;
        for &id in &cfg.order {
            first_position[id] = position;
            for instruction in &body.blocks[id].instructions {
                body.uses(instruction.op).for_each(|var| mentions[var].push((id, 2 * position, true)));
                instruction.op.results().for_each(|var| mentions[var].push((id, 2 * position + 1, false)));
                position += 1;
            }
            body.exit_uses(&body.blocks[id].exit).for_each(|var| mentions[var].push((id, 2 * position, true)));
            position += 1;
        }

        let mut liveness = Self { intervals: index_vec![Intervals::default(); body.homes.len()], first_position };
        let [mut writes, mut live_in, mut live_out, mut mentioned] =
            [(); 4].map(|()| index_vec![None; body.blocks.len()]);
        for (var, mentions) in
            mentions.iter_enumerated().filter(|(_, mentions)| mentions.iter().any(|&(.., reads)| !reads))
        {
            let by_block = || mentions.chunk_by(|a, b| a.0 == b.0);
            let mut pending = Vec::new();
            for in_block in by_block() {
                let block: BlockId = in_block[0].0;
                mentioned[block] = Some(var);
                writes[block] = in_block.iter().any(|&(.., reads)| !reads).then_some(var);
                if in_block[0].2 {
                    live_in[block] = Some(var);
                    pending.push(block);
                }
            }
            let mut ranges = Vec::new();
            while let Some(block) = pending.pop() {
                for &from in &cfg.predecessors[block] {
                    live_out[from] = Some(var);
                    if writes[from] != Some(var) && live_in[from].replace(var) != Some(var) {
                        pending.push(from);
                        ranges.extend((mentioned[from] != Some(var)).then(|| liveness.points(body, from)));
                    }
                }
            }
            for in_block in by_block() {
                let block = liveness.points(body, in_block[0].0);
                let mut end = (live_out[in_block[0].0] == Some(var)).then_some(block.end);
                for &(_, point, reads) in in_block.iter().rev() {
                    if reads {
                        end = end.or(Some(point + 1))
                    } else {
                        ranges.push(point..end.take().unwrap_or(point + 1))
                    }
                }
                ranges.extend(end.map(|end| block.start..end));
            }
            ranges.sort_unstable_by_key(|points| points.start);
            ranges.into_iter().for_each(|points| liveness.intervals[var].insert(points));
        }
        liveness
    }

    fn points(&self, body: &Body, block: BlockId) -> Range<u32> {
        self.point(block, 0)..self.point(block, body.blocks[block].instructions.len() + 1)
    }

    /// Where an instruction reads. The exit comes after the last one.
    pub fn point(&self, block: BlockId, instruction: usize) -> u32 {
        2 * (self.first_position[block] + instruction as u32)
    }

    pub fn is_live_in(&self, var: Var, block: BlockId) -> bool {
        self.is_live_before(var, block, 0)
    }

    pub fn is_live_before(&self, var: Var, block: BlockId, instruction: usize) -> bool {
        self.intervals[var].contains(self.point(block, instruction))
    }

    /// Of `points`, which are where instructions read and are sorted, those past which the var keeps its value.
    /// An instruction that reads the var and writes it again counts too.
    pub fn crossed<'a, T>(&'a self, var: Var, points: &'a [(u32, T)]) -> impl Iterator<Item = &'a (u32, T)> {
        self.intervals[var].iter().flat_map(move |live| {
            let first = points.partition_point(|&(point, _)| point < live.start);
            points[first..].iter().take_while(move |&&(point, _)| point + 1 < live.end)
        })
    }
}
