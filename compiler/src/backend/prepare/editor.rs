//! Walks a program and lets a rule put new instructions in place of each old one.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::tables::Tables;
use crate::analysis::Ranges;
use crate::backend::frequency::Frequencies;
use crate::ir::{BinaryOp, BlockId, Cfg, Function, FunctionId, Object, ObjectId, Op, Program, Type, Value};
use crate::options::Level;
use crate::source::Span;

/// From this many estimated runs, a block is worth more bytes for fewer cycles.
const HOT: f32 = 20.0;

pub struct Pass<'a> {
    pub level: Level,
    pub calls: &'a IndexVec<FunctionId, f32>,
    tables: Tables,
}

/// What a rule does with an instruction.
pub enum Edit {
    Keep,
    /// Keeps it, as this operation.
    Become(Op),
    /// Drops it, and has its users take this value.
    Replace(Value),
    Remove,
}

impl<'a> Pass<'a> {
    pub fn new(level: Level, calls: &'a IndexVec<FunctionId, f32>) -> Self {
        Self { level, calls, tables: Tables::default() }
    }

    pub fn is_hot(&self, frequency: f32) -> bool {
        self.level == Level::Speed && frequency >= HOT
    }

    pub fn run(&mut self, program: &mut Program, rule: impl Fn(&mut Editor, Value) -> Edit) {
        for id in program.functions.indices().filter(|&id| self.calls[id] > 0.0) {
            let cfg = Cfg::of(&program.functions[id]);
            let ranges = Ranges::of(program, &program.functions[id], &cfg);
            let function = &mut program.functions[id];
            let frequencies = Frequencies::of(function, &cfg, self.calls[id]);
            let (homes, needed_anyway) = survey(function, &cfg);
            let mut replacements = FxHashMap::default();
            for &block in &cfg.order {
                let old = std::mem::take(&mut function.blocks[block].instructions);
                let mut editor = Editor {
                    function,
                    objects: &mut program.objects,
                    level: self.level,
                    is_hot: self.is_hot(frequencies.blocks[block]),
                    tables: &mut self.tables,
                    ranges: &ranges,
                    cfg: &cfg,
                    homes: &homes,
                    needed_anyway: &needed_anyway,
                    block,
                    span: Span::default(),
                };
                for value in old {
                    editor.span = editor.function.values[value].span;
                    match rule(&mut editor, value) {
                        Edit::Keep => {}
                        Edit::Become(op) => editor.function.values[value].op = op,
                        Edit::Replace(new) => {
                            replacements.insert(value, new);
                            continue;
                        }
                        Edit::Remove => continue,
                    }
                    editor.function.blocks[block].instructions.push(value);
                }
            }
            function.replace_operands(|value| {
                std::iter::successors(Some(value), |old| replacements.get(old).copied()).last().unwrap_or(value)
            });
        }
    }
}

/// Each value's block, and whether it has a use that is not part of an address.
fn survey(function: &Function, cfg: &Cfg) -> (IndexVec<Value, Option<BlockId>>, IndexVec<Value, bool>) {
    let mut homes = index_vec![None; function.values.len()];
    let mut needed = index_vec![false; function.values.len()];
    for &block in &cfg.order {
        for &value in &function.blocks[block].instructions {
            homes[value] = Some(block);
            match function.op(value) {
                Op::Store(_, stored) => needed[*stored] = true,
                op @ (Op::Phi(_) | Op::Compare(..) | Op::Call(..) | Op::Library(..)) => {
                    op.for_each_operand(|operand| needed[operand] = true)
                }
                _ => {}
            }
        }
    }
    (homes, needed)
}

/// Appends to the block being rewritten. Ranges are known only for the values that were there before.
pub struct Editor<'a> {
    pub function: &'a mut Function,
    pub objects: &'a mut IndexVec<ObjectId, Object>,
    pub tables: &'a mut Tables,
    pub level: Level,
    pub is_hot: bool,
    ranges: &'a Ranges<'a>,
    cfg: &'a Cfg,
    homes: &'a IndexVec<Value, Option<BlockId>>,
    needed_anyway: &'a IndexVec<Value, bool>,
    block: BlockId,
    span: Span,
}

impl Editor<'_> {
    pub fn bounds(&self, value: Value) -> crate::ir::Bounds {
        self.ranges.bounds(value, self.block)
    }

    pub fn most(&self, value: Value) -> u32 {
        self.bounds(value).unsigned.1
    }

    pub fn is_needed_anyway(&self, value: Value) -> bool {
        self.needed_anyway[value]
    }

    /// How many of the loops around this block the value changes in.
    pub fn variation(&self, value: Value) -> usize {
        self.homes[value]
            .map_or(0, |home| self.cfg.loops_around(self.block).filter(|&id| self.cfg.loop_contains(id, home)).count())
    }

    pub fn loop_depth(&self) -> usize {
        self.cfg.loop_depth(self.block) as usize
    }

    pub fn emit(&mut self, op: Op, ty: Type) -> Value {
        self.function.append(self.block, op, ty, self.span)
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        self.emit(Op::Binary(op, left, right), self.function.ty(left))
    }

    pub fn with_constant(&mut self, op: BinaryOp, left: Value, number: i64) -> Value {
        let ty = if op.is_shift() { Type::I8 } else { self.function.ty(left) };
        let identity = match op {
            BinaryOp::Multiply => 1,
            BinaryOp::And => ty.mask(),
            _ => 0,
        };
        if number as u32 & ty.mask() == identity {
            return left;
        }
        let right = self.function.constant(ty, number as u32);
        self.binary(op, left, right)
    }

    /// Zero-extends or truncates.
    pub fn resize(&mut self, value: Value, ty: Type) -> Value {
        match (self.function.as_constant(value), self.function.ty(value).cmp(&ty)) {
            (Some(bits), _) => self.function.constant(ty, bits),
            (_, std::cmp::Ordering::Less) => self.emit(Op::ZeroExtend(value), ty),
            (_, std::cmp::Ordering::Equal) => value,
            (_, std::cmp::Ordering::Greater) => self.emit(Op::Truncate(value), ty),
        }
    }
}
