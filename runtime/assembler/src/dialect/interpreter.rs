//! Walks the lines of a text in the order that its conditions, repetitions and macros dictate.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::operation::{Control, Directive, Operation};
use super::statement::{Line, Statement, is_name};
use super::{Context, Sources, directive, instruction, macros};
use crate::linker::fault::{Fault, Severity, quoted};
use crate::linker::pass::Pass;
use crate::linker::symbols::Scope;
use crate::{LinePlacement, Namespace, Position, Text};

const DEEPEST_CALLS: usize = 32;
/// What macros and repetitions may add to a whole program.
const MOST_EXPANDED_LINES: usize = 250_000;
const MOST_EXPANDED_BYTES: usize = 4_000_000;

/// What the texts of one pass share.
pub struct Interpreter<'a> {
    sources: &'a Sources,
    macros: FxHashMap<(Namespace, String), Rc<[Line]>>,
    /// The scope that the last `SUBROUTINE` of a routine opened.
    subroutines: FxHashMap<(Namespace, u32), Scope>,
    inner_scopes: u32,
    expanded_lines: usize,
    expanded_bytes: usize,
}

/// A text, or one call of a macro, being read.
struct Frame<'a> {
    lines: &'a [Line],
    next: usize,
    /// How many lines have been read at least once.
    seen: usize,
    blocks: Vec<Block>,
    context: Context<'a>,
    arguments: Vec<&'a str>,
    /// How many macro calls deep this is. The text itself is at 0.
    depth: usize,
}

/// An `IF` or `REPEAT` that is open.
struct Block {
    kind: BlockKind,
    /// Whether its lines are being assembled.
    active: bool,
    opening: Option<Position>,
}

enum BlockKind {
    Condition { else_is_active: bool, is_guard: bool },
    Repetition { first_line: usize, turns_left: i64 },
}

impl Frame<'_> {
    fn is_active(&self) -> bool {
        self.blocks.last().is_none_or(|block| block.active)
    }

    fn open(&mut self, pass: &mut Pass, kind: BlockKind, active: bool) {
        pass.open_guards += usize::from(matches!(kind, BlockKind::Condition { is_guard: true, .. }));
        self.blocks.push(Block { kind, active, opening: pass.site.statement.clone() });
    }

    fn close(&mut self, pass: &mut Pass) -> Option<Block> {
        let block = self.blocks.pop()?;
        pass.open_guards -= usize::from(matches!(block.kind, BlockKind::Condition { is_guard: true, .. }));
        Some(block)
    }
}

impl<'a> Interpreter<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let (macros, subroutines) = Default::default();
        Self { sources, macros, subroutines, inner_scopes: 0, expanded_lines: 0, expanded_bytes: 0 }
    }

    /// Assembles the text of an item, and gives the places of its lines.
    pub fn run(&mut self, pass: &mut Pass, item: usize, text: &Text) -> Vec<LinePlacement> {
        let routine = (text.namespace, text.scope);
        let locals = self.subroutines.get(&routine).copied().unwrap_or(Scope::Routine(text.scope));
        let context = Context { sources: self.sources, item, namespace: text.namespace, locals };
        let source = &self.sources.by_item[&item].lines;
        let mut frame = Frame {
            lines: &source.lines,
            next: 0,
            seen: 0,
            blocks: Vec::new(),
            context,
            arguments: Vec::new(),
            depth: 0,
        };
        let placements = self.read(pass, &mut frame);
        self.subroutines.insert(routine, frame.context.locals);
        if let Some((line, column)) = source.open_comment {
            pass.site.statement = Some(position(&source.lines, line, column..column + 2));
            pass.report(Fault::new("this comment is never closed").help("end it with `*/`"));
        }
        if std::mem::take(&mut pass.relocation) != 0 {
            pass.report(Fault::new("a RORG is still in force at the end of the block").help("end it with REND"));
        }
        placements
    }

    fn read(&mut self, pass: &mut Pass, frame: &mut Frame) -> Vec<LinePlacement> {
        let mut placements = Vec::new();
        while frame.next < frame.lines.len() && !pass.is_stopped() {
            let (line, address) = (frame.next, pass.cursor());
            match self.step(pass, frame) {
                Err(fault) => pass.report(fault),
                Ok(true) if frame.depth == 0 && pass.cursor() > address => {
                    placements.push(LinePlacement {
                        line,
                        address: address as u16,
                        size: (pass.cursor() - address) as u32,
                    });
                }
                Ok(_) => {}
            }
        }
        while let Some(block) = frame.close(pass) {
            pass.site.statement = block.opening;
            pass.report(Fault::new(match block.kind {
                BlockKind::Condition { .. } => "this condition has no ENDIF in its block or macro",
                BlockKind::Repetition { .. } => "this REPEAT has no REPEND in its block or macro",
            }));
        }
        placements
    }

    /// Reads the next line, and says whether it can make bytes, which the gap of an origin is not.
    fn step(&mut self, pass: &mut Pass, frame: &mut Frame) -> Result<bool, Fault> {
        let index = frame.next;
        frame.next += 1;
        let line = &frame.lines[index].code;
        let line = if frame.depth > 0 { Cow::Owned(macros::substitute(line, &frame.arguments)?) } else { line.into() };
        let statement = Statement::split(&line);
        if frame.depth == 0 && !statement.whole.is_empty() {
            pass.site.statement = Some(position(frame.lines, index, statement.whole.columns()));
        }
        if frame.depth > 0 || index < frame.seen {
            self.count_expansion(&line)?;
        }
        frame.seen = frame.seen.max(frame.next);

        let operation = Operation::classify(statement.operation.text);
        let defines_label = !matches!(operation, Operation::Directive(Directive::Equate | Directive::Set));
        let is_origin = operation == Operation::Directive(Directive::Origin);
        // The label of an `org` names the new address.
        if defines_label && !is_origin {
            define_label(pass, frame, &statement);
        }
        let key = || (frame.context.namespace, statement.operation.text.to_ascii_lowercase());
        match operation {
            Operation::Control(control) => self.control(pass, frame, control, &statement)?,
            _ if !frame.is_active() => {}
            _ if let Some(body) = self.macros.get(&key()).cloned() => self.call(pass, frame, &body, &statement)?,
            Operation::Instruction(mnemonic, width) => {
                instruction::assemble(mnemonic, width, statement.operand, &frame.context, pass)?;
            }
            Operation::Directive(directive) => directive::assemble(directive, &statement, &frame.context, pass)?,
            Operation::Call => return Err(unknown_operation(&statement)),
        }
        if is_origin {
            define_label(pass, frame, &statement);
        }
        Ok(defines_label && !is_origin)
    }

    fn count_expansion(&mut self, line: &str) -> Result<(), Fault> {
        self.expanded_lines += 1;
        self.expanded_bytes += line.len();
        if self.expanded_lines > MOST_EXPANDED_LINES || self.expanded_bytes > MOST_EXPANDED_BYTES {
            let message = format!(
                "macros and REPEATs expand to more than {MOST_EXPANDED_LINES} lines or {MOST_EXPANDED_BYTES} characters"
            );
            return Err(Fault::new(message).severity(Severity::Fatal));
        }
        Ok(())
    }

    fn control(
        &mut self,
        pass: &mut Pass,
        frame: &mut Frame,
        control: Control,
        statement: &Statement,
    ) -> Result<(), Fault> {
        let active = frame.is_active();
        match control {
            Control::If | Control::IfDefined(_) | Control::Repeat => {
                let value = if active { block_value(pass, &frame.context, control, statement) } else { None };
                let (kind, active) = if control == Control::Repeat {
                    let turns_left = value.unwrap_or(0);
                    (BlockKind::Repetition { first_line: frame.next, turns_left }, turns_left > 0)
                } else {
                    let kind =
                        BlockKind::Condition { else_is_active: value == Some(0), is_guard: control != Control::If };
                    (kind, value.is_some_and(|value| value != 0))
                };
                frame.open(pass, kind, active);
            }
            Control::Else => match frame.blocks.last_mut() {
                Some(Block { kind: BlockKind::Condition { else_is_active, .. }, active, .. }) => {
                    std::mem::swap(active, else_is_active);
                }
                _ => return Err(Fault::new("this ELSE has no IF")),
            },
            Control::EndIf => match frame.blocks.last() {
                Some(Block { kind: BlockKind::Condition { .. }, .. }) => drop(frame.close(pass)),
                _ => return Err(Fault::new("this ENDIF has no IF")),
            },
            Control::EndRepeat => match frame.blocks.last_mut().map(|block| &mut block.kind) {
                Some(BlockKind::Repetition { first_line, turns_left: turns_left @ 2.. }) => {
                    *turns_left -= 1;
                    frame.next = *first_line;
                }
                Some(BlockKind::Repetition { .. }) => drop(frame.close(pass)),
                _ => return Err(Fault::new("this REPEND has no REPEAT")),
            },
            Control::Macro => self.define_macro(frame, statement)?,
            Control::EndMacro => return Err(Fault::new("this ENDM has no MAC")),
            Control::ExitMacro | Control::Subroutine if !active => {}
            Control::ExitMacro if frame.depth == 0 => return Err(Fault::new("this MEXIT is not in a macro")),
            Control::ExitMacro => {
                while frame.close(pass).is_some() {}
                frame.next = frame.lines.len();
            }
            Control::Subroutine => frame.context.locals = self.inner_scope(),
        }
        Ok(())
    }

    fn inner_scope(&mut self) -> Scope {
        self.inner_scopes += 1;
        Scope::Inner(self.inner_scopes)
    }

    fn define_macro(&mut self, frame: &mut Frame, statement: &Statement) -> Result<(), Fault> {
        let rest = &frame.lines[frame.next..];
        let ends_body = |line: &Line| {
            Operation::classify(Statement::split(&line.code).operation.text) == Operation::Control(Control::EndMacro)
        };
        let length = rest.iter().position(ends_body);
        let body = &rest[..length.map_or(rest.len(), |length| length + 1)];
        if frame.depth > 0 || frame.next < frame.seen {
            body.iter().try_for_each(|line| self.count_expansion(&line.code))?;
        }
        frame.next += body.len();
        frame.seen = frame.seen.max(frame.next);
        let length = length.ok_or_else(|| Fault::new("this macro has no ENDM in its block").help("indent the ENDM"))?;
        if !frame.is_active() {
            return Ok(());
        }
        let name = statement.operand.text;
        if !is_name(name) {
            return Err(
                Fault::new("a macro needs a name, and nothing after it").help("its arguments are {1}, {2} and so on")
            );
        }
        // The line of the ENDM counts as far as its label.
        let last_label = Statement::split(&body[length].code).label.map(|label| label.text);
        let code = body[..length].iter().map(|line| line.code.as_str()).chain(last_label);
        let body: Rc<[Line]> =
            code.map(|code| Line { code: macros::mark(code, frame.context.item), offset: 0 }).collect();
        let first =
            self.macros.entry((frame.context.namespace, name.to_ascii_lowercase())).or_insert_with(|| body.clone());
        let text = |line: &Line| macros::as_written(line.code.trim());
        if !first.iter().map(text).eq(body.iter().map(text)) {
            return Err(
                Fault::new(format!("the macro {} is defined twice", quoted(name))).at(statement.operand.columns())
            );
        }
        Ok(())
    }

    fn call(&mut self, pass: &mut Pass, caller: &Frame, body: &[Line], statement: &Statement) -> Result<(), Fault> {
        if caller.depth == DEEPEST_CALLS {
            let fault = Fault::new(format!("macros call each other more than {DEEPEST_CALLS} deep"));
            return Err(fault.help("a macro that calls itself needs an IF that ends it").severity(Severity::Fatal));
        }
        let mut frame = Frame {
            lines: body,
            next: 0,
            seen: 0,
            blocks: Vec::new(),
            context: Context { locals: self.inner_scope(), ..caller.context },
            arguments: macros::arguments(statement.operand),
            depth: caller.depth + 1,
        };
        let outer = pass.site.inside_macro.replace(statement.operation.text.to_owned());
        self.read(pass, &mut frame);
        pass.site.inside_macro = outer;
        Ok(())
    }
}

fn position(lines: &[Line], line: usize, columns: std::ops::Range<usize>) -> Position {
    let offset = lines[line].offset;
    Position { line, span: offset + columns.start..offset + columns.end, columns }
}

fn define_label(pass: &mut Pass, frame: &Frame, statement: &Statement) {
    if let Some(label) = statement.label.filter(|_| frame.is_active()) {
        match frame.context.label(pass, label) {
            Ok(id) => pass.label(id),
            Err(fault) => pass.report(fault),
        }
    }
}

/// The truth of a condition or the count of a repetition. Without one, no line of it is assembled.
fn block_value(pass: &mut Pass, context: &Context, control: Control, statement: &Statement) -> Option<i64> {
    let formula = context.formula(pass, statement.operand);
    match (control, formula) {
        (Control::IfDefined(wanted), Ok(formula)) => {
            Some((formula.evaluate(|id| pass.symbols.value_for_guard(id)).is_ok() == wanted).into())
        }
        (_, Ok(formula)) => pass.value(&formula),
        (_, Err(fault)) => {
            pass.report(fault);
            None
        }
    }
}

fn unknown_operation(statement: &Statement) -> Fault {
    if let Some(label) = statement.label.filter(|label| Operation::classify(label.text) != Operation::Call) {
        let fault = Fault::new(format!("{} is in the first column, so it is a label", quoted(label.text)));
        return fault.help("indent the line").at(label.columns());
    }
    let fault = Fault::new(format!("{} is not an instruction, directive or macro", quoted(statement.operation.text)));
    let help = match statement.operation.text {
        "'" => "a comment in an ASM block starts with `;`",
        _ if statement.label.is_none() && statement.operand.is_empty() => "a label starts in the first column",
        _ => "a macro has to be defined before it is used",
    };
    fault.help(help).at(statement.operation.columns())
}
