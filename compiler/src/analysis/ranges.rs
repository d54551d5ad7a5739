//! The [`Bounds`] of every value of a function, and which edges can be taken.
//!
//! The solver starts from "nothing runs" and grows bounds until they hold, widening what comes round a loop; then it
//! recomputes them, which can only sharpen them. A query sharpens them further with the branches that lead to its block.

use index_vec::{IndexVec, index_vec};

use crate::ir::{BinaryOp, BlockId, Bounds, Cfg, Comparison, Function, Op, Place, Program, Terminator, Type, Value};

/// After this many sweeps, whatever comes round a loop is taken to be anything.
const PATIENCE: u32 = 10;
/// How many of the latest tests of a value a query looks at.
const TESTS_CONSULTED: usize = 24;
/// How many operations back a query looks for a tested value.
const QUERY_DEPTH: u32 = 2;
/// The most entries of a constant table that one load is checked against.
const LARGEST_TABLE: u32 = 256;

/// A comparison that is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub comparison: Comparison,
    pub left: Value,
    pub right: Value,
}

impl Condition {
    /// What the branch that ends `from` has found when it goes to `to`.
    pub fn on_edge(function: &Function, from: BlockId, to: BlockId) -> Option<Self> {
        let Terminator::Branch { condition, then, otherwise } = function.blocks[from].terminator else { return None };
        let Op::Compare(comparison, left, right) = *function.op(condition) else { return None };
        let condition = Self { comparison, left, right };
        (then != otherwise).then(|| if to == then { condition } else { condition.negated() })
    }

    pub fn negated(self) -> Self {
        Self { comparison: self.comparison.opposite_when_swapped(), left: self.right, right: self.left }
    }

    /// Judged by form alone.
    pub fn implies(self, other: Self) -> bool {
        use Comparison::*;
        let same = (self.left, self.right) == (other.left, other.right);
        let either_way = same || (self.left, self.right) == (other.right, other.left);
        match (self.comparison, other.comparison) {
            (Equal, Equal | LessOrEqualSigned | LessOrEqualUnsigned) => either_way,
            (NotEqual | LessSigned | LessUnsigned, NotEqual) => either_way,
            (LessSigned, LessOrEqualSigned) | (LessUnsigned, LessOrEqualUnsigned) => same,
            (known, wanted) => same && known == wanted,
        }
    }
}

/// How a value follows from one other, so that a test of either says something of both.
#[derive(Clone, Copy)]
enum Derivation {
    Binary(BinaryOp, Value, Bounds),
    ZeroExtend(Value),
    SignExtend(Value),
    Truncate(Value),
}

/// It does not borrow the function, and stays true while that is rewritten to compute the same values.
/// Values made later may not be asked about.
pub struct Ranges<'a> {
    cfg: &'a Cfg,
    types: IndexVec<Value, Type>,
    derivations: IndexVec<Value, Option<Derivation>>,
    /// `None` where the definition never runs.
    bounds: IndexVec<Value, Option<Bounds>>,
    /// The conditions on each value, each with the block from which it holds, in the order of the blocks.
    tests: IndexVec<Value, Vec<(BlockId, Condition)>>,
    runs: IndexVec<BlockId, bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sweep {
    Grow,
    GiveUp,
    Sharpen,
}

impl<'a> Ranges<'a> {
    pub fn of(program: &Program, function: &Function, cfg: &'a Cfg) -> Self {
        let known = |value: Value| function.as_constant(value).map(|bits| Bounds::exactly(function.ty(value), bits));
        let derivation = |value: Value| match *function.op(value) {
            Op::Binary(op, left, right) => Some(Derivation::Binary(op, left, known(right)?)),
            Op::ZeroExtend(operand) => Some(Derivation::ZeroExtend(operand)),
            Op::SignExtend(operand) => Some(Derivation::SignExtend(operand)),
            Op::Truncate(operand) => Some(Derivation::Truncate(operand)),
            _ => None,
        };
        let floating = |value: Value| match function.op(value) {
            Op::Address(..) => Some(Bounds::full(Type::I16)),
            _ => known(value),
        };
        let mut ranges = Self {
            cfg,
            types: function.values.iter().map(|instruction| instruction.ty).collect(),
            derivations: function.values.indices().map(derivation).collect(),
            bounds: function.values.indices().map(floating).collect(),
            tests: index_vec![Vec::new(); function.values.len()],
            runs: index_vec![false; function.blocks.len()],
        };
        ranges.collect_tests(function);
        function.roots().for_each(|root| ranges.runs[root] = true);
        let cyclic =
            cfg.order.iter().any(|&block| cfg.predecessors[block].iter().any(|&from| cfg.retreats(from, block)));
        let mut sweeps = 0;
        while ranges.sweep(program, function, if sweeps < PATIENCE { Sweep::Grow } else { Sweep::GiveUp }) && cyclic {
            sweeps += 1;
        }
        if cyclic && ranges.sweep(program, function, Sweep::Sharpen) {
            ranges.sweep(program, function, Sweep::Sharpen);
        }
        ranges
    }

    /// What is known of `value` throughout `block`, which its definition must dominate.
    pub fn bounds(&self, value: Value, block: BlockId) -> Bounds {
        self.refined(value, block, None, QUERY_DEPTH).unwrap_or(Bounds::full(self.types[value]))
    }

    pub fn unsigned(&self, value: Value, block: BlockId) -> (u32, u32) {
        self.bounds(value, block).unsigned
    }

    pub fn signed(&self, value: Value, block: BlockId) -> (i64, i64) {
        self.bounds(value, block).signed
    }

    /// What is known of `value` as control passes from `from` to `to`. `None` if it never does.
    pub fn on_edge(&self, function: &Function, value: Value, from: BlockId, to: BlockId) -> Option<Bounds> {
        self.refined(value, from, Condition::on_edge(function, from, to), QUERY_DEPTH)
    }

    pub fn runs(&self, block: BlockId) -> bool {
        self.runs[block]
    }

    /// Whether the condition is sure to be true as control passes from `from` to `to`.
    pub fn proves_on_edge(&self, function: &Function, wanted: Condition, from: BlockId, to: BlockId) -> bool {
        let edge = Condition::on_edge(function, from, to);
        let bounds = |value| self.refined(value, from, edge, QUERY_DEPTH);
        let Some((left, right)) = bounds(wanted.left).zip(bounds(wanted.right)) else { return true };
        left.compare(wanted.comparison, right) == Some(true)
            || edge.into_iter().chain(self.tests_at(wanted.left, from)).any(|known| implies(known, wanted, left, right))
    }

    fn has_tested(&self, wanted: Condition, left: Bounds, right: Bounds, block: BlockId) -> bool {
        self.tests_at(wanted.left, block).any(|known| implies(known, wanted, left, right))
    }

    fn collect_tests(&mut self, function: &Function) {
        let cfg = self.cfg;
        for &block in cfg.order.iter().filter(|&&block| function.blocks[block].landing.is_none()) {
            let mut entries = cfg.predecessors[block].iter().filter(|&&from| !cfg.dominates(block, from));
            let (Some(&from), None) = (entries.next(), entries.next()) else { continue };
            let Some(condition) = Condition::on_edge(function, from, block) else { continue };
            for side in [condition.left, condition.right].into_iter().filter(|&side| !function.op(side).floats()) {
                self.tests[side].push((block, condition));
                if let Some(Derivation::Binary(BinaryOp::Add, base, _)) = self.derivations[side] {
                    self.tests[base].push((block, condition));
                }
            }
        }
    }

    fn tests_at(&self, value: Value, block: BlockId) -> impl Iterator<Item = Condition> + '_ {
        let (cfg, tests) = (self.cfg, &self.tests[value]);
        let earlier = tests.partition_point(|&(from, _)| cfg.position(from) <= cfg.position(block));
        let latest = tests[..earlier].iter().rev().take(TESTS_CONSULTED);
        latest.filter(move |&&(from, _)| cfg.dominates(from, block)).map(|&(_, condition)| condition)
    }

    fn refined(&self, value: Value, block: BlockId, edge: Option<Condition>, depth: u32) -> Option<Bounds> {
        let mut bounds = self.bounds[value]?;
        if let Some(derivation) = self.derivations[value].filter(|_| depth > 0 && bounds.constant().is_none()) {
            let (Derivation::Binary(_, operand, _)
            | Derivation::ZeroExtend(operand)
            | Derivation::SignExtend(operand)
            | Derivation::Truncate(operand)) = derivation;
            let from = self.refined(operand, block, edge, depth - 1)?;
            if Some(from) != self.bounds[operand] {
                bounds = bounds.meet(match derivation {
                    Derivation::Binary(op, _, right) => from.binary(op, right),
                    Derivation::ZeroExtend(_) => from.zero_extend(bounds.ty),
                    Derivation::SignExtend(_) => from.sign_extend(bounds.ty),
                    Derivation::Truncate(_) => from.truncate(bounds.ty),
                })?;
            }
        }
        if edge.is_none() && self.tests[value].is_empty() {
            return Some(bounds);
        }
        for Condition { comparison, left, right } in edge.into_iter().chain(self.tests_at(value, block)) {
            for (side, other, on_left) in [(left, right, true), (right, left, false)] {
                if side == value {
                    bounds = bounds.given(comparison, self.bounds[other]?, on_left)?;
                } else if let Some(Derivation::Binary(BinaryOp::Add, base, addend)) = self.derivations[side]
                    && base == value
                {
                    let sum = bounds.binary(BinaryOp::Add, addend).given(comparison, self.bounds[other]?, on_left)?;
                    bounds = bounds.meet(sum.binary(BinaryOp::Subtract, addend))?;
                }
            }
        }
        Some(bounds)
    }

    /// Whether anything changed.
    fn sweep(&mut self, program: &Program, function: &Function, sweep: Sweep) -> bool {
        let mut changed = false;
        for &block in &self.cfg.order {
            if !self.runs[block] {
                if !self.cfg.predecessors[block].iter().any(|&from| self.can_pass(function, from, block)) {
                    continue;
                }
                (self.runs[block], changed) = (true, true);
            }
            for &value in function.blocks[block].instructions.iter().filter(|&&value| function.ty(value) != Type::Void)
            {
                let found = match function.op(value) {
                    Op::Phi(inputs) => self.merge(function, block, value, inputs, sweep),
                    _ => self.evaluate(program, function, block, value),
                };
                let bounds = match (self.bounds[value], found) {
                    (Some(old), Some(new)) if old == new => continue,
                    (Some(old), Some(new)) if sweep == Sweep::Sharpen => Some(old.and(new)),
                    (Some(old), Some(new)) => Some(old.join(new)),
                    (old, new) => old.or(new),
                };
                changed |= std::mem::replace(&mut self.bounds[value], bounds) != bounds;
            }
        }
        changed
    }

    pub fn can_pass(&self, function: &Function, from: BlockId, to: BlockId) -> bool {
        self.runs[from]
            && match &function.blocks[from].terminator {
                &Terminator::Branch { condition, then, otherwise } => self.bounds[condition]
                    .is_some_and(|bounds| bounds.constant().is_none_or(|bit| to == [otherwise, then][bit as usize])),
                Terminator::Switch { index, targets, default } => self
                    .refined(*index, from, None, QUERY_DEPTH)
                    .is_some_and(|Bounds { unsigned: (low, high), .. }| {
                        (low..=high).any(|index| *targets.get(index as usize).unwrap_or(default) == to)
                    }),
                _ => true,
            }
    }

    fn merge(
        &self,
        function: &Function,
        block: BlockId,
        phi: Value,
        inputs: &[(BlockId, Value)],
        sweep: Sweep,
    ) -> Option<Bounds> {
        let arriving = |round: bool| {
            let edges = inputs.iter().filter(|&&(from, _)| self.cfg.is_reachable(from));
            edges
                .filter(|&&(from, _)| self.cfg.retreats(from, block) == round && self.can_pass(function, from, block))
                .filter_map(|&(from, input)| self.on_edge(function, input, from, block))
                .reduce(Bounds::join)
        };
        let (entering, returning) = (arriving(false), arriving(true));
        let Some(returning) = returning else { return entering };
        if sweep == Sweep::GiveUp {
            return Some(Bounds::full(returning.ty));
        }
        if let Some(counted) = entering.and_then(|start| self.counted(function, block, phi, inputs, start)) {
            return Some(counted);
        }
        let so_far = [entering, self.bounds[phi].filter(|_| sweep == Sweep::Grow)].into_iter().flatten();
        Some(match so_far.reduce(Bounds::join) {
            Some(so_far) if sweep == Sweep::Grow => so_far.widen(returning),
            Some(so_far) => so_far.join(returning),
            None => returning,
        })
    }

    /// The bounds of a counter that runs until it equals an end, which widening would step over.
    fn counted(
        &self,
        function: &Function,
        header: BlockId,
        phi: Value,
        inputs: &[(BlockId, Value)],
        first: Bounds,
    ) -> Option<Bounds> {
        let &[one, other] = inputs else { return None };
        let ((entry, start), (latch, next)) =
            if self.cfg.retreats(one.0, header) { (other, one) } else { (one, other) };
        let Derivation::Binary(BinaryOp::Add, previous, step) = self.derivations[next]? else { return None };
        let Condition { comparison, left, right } = Condition::on_edge(function, latch, header)?;
        if previous != phi || comparison != Comparison::NotEqual || (left != next && right != next) {
            return None;
        }
        let (end, stride, ty) = (if left == next { right } else { left }, step.signed.0, first.ty);
        let limit = match self.derivations[end] {
            Some(Derivation::Binary(BinaryOp::Add, limit, addend)) if addend == step => Some(limit),
            _ => None,
        };
        // An end that changes from turn to turn can be missed.
        let changes = |value: Value| {
            let in_loop = |id: crate::ir::LoopId| {
                self.cfg.loops[id].blocks.iter().any(|&at| function.blocks[at].instructions.contains(&value))
            };
            !function.op(value).floats() && self.cfg.innermost_loop[header].is_none_or(in_loop)
        };
        if !self.cfg.dominates(header, latch) || changes(end) {
            return None;
        }
        let last = match limit {
            Some(limit) => self.on_edge(function, limit, entry, header)?,
            None => self.on_edge(function, end, entry, header)?.binary(BinaryOp::Subtract, step),
        };
        [Comparison::LessOrEqualUnsigned, Comparison::LessOrEqualSigned].into_iter().find_map(|comparison| {
            let (low, high) = if stride > 0 { (first, last) } else { (last, first) };
            let (from, to) = (low.interval(comparison.is_signed()).0, high.interval(comparison.is_signed()).1);
            let ordered = low.compare(comparison, high) == Some(true)
                || limit.is_some_and(|limit| {
                    let (left, right) = if stride > 0 { (start, limit) } else { (limit, start) };
                    self.proves_on_edge(function, Condition { comparison, left, right }, entry, header)
                });
            let exact = first.constant().and(last.constant()).is_some() && (to - from).checked_rem(stride) == Some(0);
            (ordered && from <= to && (stride.abs() == 1 || exact)).then(|| Bounds::between(ty, from, to))
        })
    }

    fn evaluate(&self, program: &Program, function: &Function, block: BlockId, value: Value) -> Option<Bounds> {
        let ty = function.ty(value);
        let of = |operand: Value| self.refined(operand, block, None, 1);
        Some(match *function.op(value) {
            Op::Binary(op, left, right) => {
                let (first, second) = (of(left)?, of(right)?);
                let bounds = first.binary(op, second);
                let no_borrow = Condition { comparison: Comparison::LessOrEqualUnsigned, left: right, right: left };
                if op == BinaryOp::Subtract && self.has_tested(no_borrow, second, first, block) {
                    let most = i64::from(first.unsigned.1) - i64::from(second.unsigned.0);
                    bounds.and(Bounds::between(ty, 0, most.max(0)))
                } else if op == BinaryOp::Multiply && left == right {
                    bounds.and(Bounds::between(ty, 0, first.signed.1.max(-first.signed.0).pow(2)))
                } else {
                    bounds
                }
            }
            Op::Compare(comparison, left, right) => {
                let (first, second, asked) = (of(left)?, of(right)?, Condition { comparison, left, right });
                let answer = first
                    .compare(comparison, second)
                    .or_else(|| self.has_tested(asked, first, second, block).then_some(true))
                    .or_else(|| self.has_tested(asked.negated(), second, first, block).then_some(false));
                answer.map_or(Bounds::full(ty), |answer| Bounds::exactly(ty, answer.into()))
            }
            Op::ZeroExtend(operand) => of(operand)?.zero_extend(ty),
            Op::SignExtend(operand) => of(operand)?.sign_extend(ty),
            Op::Truncate(operand) => of(operand)?.truncate(ty),
            Op::Parameter(index) => function.parameter_bounds.get(index).copied().unwrap_or(Bounds::full(ty)),
            Op::Call(callee, _) => program.functions[callee].result_bounds.unwrap_or(Bounds::full(ty)),
            Op::Load(Place::Element { object, index, offset }) => {
                let (low, high) = index.map_or(Some((0, 0)), |index| Some(of(index)?.unsigned))?;
                let stored = program.stored_bounds.get(&object).copied().filter(|stored| stored.ty == ty);
                let table = || {
                    let size = u32::from(program.objects[object].element_size);
                    let places = (low..=high).map(|index| (index * size + u32::from(offset)) & 0xFFFF);
                    let mut inside = places.filter(|&at| at + ty.bytes() as u32 <= program.objects[object].size());
                    let entry = |at| program.constant_at(object, at, ty).map(|bits| Bounds::exactly(ty, bits));
                    let first = entry(inside.next()?)?;
                    inside.try_fold(first, |all, at| Some(all.join(entry(at)?)))
                };
                (high - low < LARGEST_TABLE).then(table).flatten().or(stored).unwrap_or(Bounds::full(ty))
            }
            _ => Bounds::full(ty),
        })
    }
}

/// Signed and unsigned order agree where neither side, of the given bounds, is negative.
fn implies(known: Condition, wanted: Condition, left: Bounds, right: Bounds) -> bool {
    let unsigned = |condition: Condition| Condition { comparison: condition.comparison.unsigned(), ..condition };
    known.implies(wanted) || (left.is_natural() && right.is_natural() && unsigned(known).implies(unsigned(wanted)))
}
