//! Orders a function's blocks so that the busiest edges fall through (after Pettis and Hansen).

use index_vec::{IndexVec, index_vec};

use crate::backend::bytes::Body;
use crate::backend::code::{Ending, Selected};
use crate::ir::BlockId;

/// The reachable blocks. Sections stay together and in order, each headed by its landing.
pub fn block_order(function: &Selected) -> Vec<BlockId> {
    let (cfg, blocks) = (function.cfg(), &function.blocks);
    let is_head = |id: BlockId| id == Body::ENTRY || blocks[id].landing.is_some();
    let mut edges = Vec::new();
    for &from in &cfg.order {
        for to in blocks[from].ending.successors() {
            // Falling through spares a jump three cycles and three bytes, but a branch only one cycle.
            let gain = match blocks[from].ending {
                Ending::Jump(_) => 3.0 * blocks[from].frequency,
                Ending::Branch { .. } if cfg.position(to) > cfg.position(from) => {
                    2.0 * blocks[from].frequency.min(blocks[to].frequency)
                }
                _ => continue,
            };
            let turns_loop = cfg.position(to) <= cfg.position(from);
            let header_can_close_loop = matches!(blocks[to].ending, Ending::Branch { .. })
                && cfg.innermost_loop[to]
                    .is_some_and(|id| blocks[to].ending.successors().iter().any(|&next| !cfg.loop_contains(id, next)));
            if !is_head(to)
                && blocks[from].section == blocks[to].section
                && (!turns_loop || header_can_close_loop || blocks[from].code.len() <= 4)
            {
                edges.push((gain, from, to));
            }
        }
    }
    edges.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut next: IndexVec<BlockId, Option<BlockId>> = index_vec![None; blocks.len()];
    let mut is_joined = index_vec![false; blocks.len()];
    // For the two ends of each chain, the other end.
    let mut other_end: IndexVec<BlockId, BlockId> = blocks.indices().collect();
    for (_, from, to) in edges {
        if next[from].is_none() && !is_joined[to] && other_end[from] != to {
            let (first, last) = (other_end[from], other_end[to]);
            (other_end[first], other_end[last]) = (last, first);
            (next[from], is_joined[to]) = (Some(to), true);
        }
    }
    let chain = |first: BlockId| std::iter::successors(Some(first), |&block| next[block]);
    let mut firsts: Vec<_> = cfg.order.iter().copied().filter(|&block| !is_joined[block]).collect();
    // What falls into the next section goes last in its own.
    let leads_on = |first: BlockId| matches!(blocks[other_end[first]].ending, Ending::Jump(to) if blocks[to].section > blocks[first].section);
    firsts.sort_by_cached_key(|&first| {
        (
            blocks[first].section,
            first != Body::ENTRY,
            !is_head(first),
            leads_on(first),
            chain(first).map(|block| cfg.position(block)).min(),
        )
    });
    firsts.into_iter().flat_map(chain).collect()
}
