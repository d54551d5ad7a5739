//! The syntax tree: what a file says, with no name looked up and no block matched.

use crate::{BinaryOperator, Command, Comparison, InterruptSource, SpriteCommand, UnaryOperator};

/// Byte offsets into the file's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Range {
    pub start: u32,
    pub end: u32,
}

impl Range {
    /// From the start of this range to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub range: Range,
}

impl Name {
    /// The spelling by which names are compared.
    pub fn key(&self) -> String {
        self.text.to_ascii_lowercase()
    }
}

/// One line, with those that `_` joins to it.
#[derive(Clone, Debug)]
pub struct Line {
    pub label: Option<Label>,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub name: Name,
    /// For `DO:`, `ELSE:`, `NEXT:` and `LOOP:`, when nothing refers to such a label: the statement that it may be.
    pub or_statement: Option<Statement>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub range: Range,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// A REM comment. One that opens with a longer word, such as `REMARK`, keeps that word.
    Remark(Option<Name>),
    /// A statement with a syntax error, which has been reported.
    Broken(Broken),

    Option(Name, Option<Expression>),
    Include(String),
    Dim(Dim),
    Const {
        shared: bool,
        name: Name,
        type_name: Option<TypeName>,
        value: Expression,
    },
    Data(TypeName, Vec<Expression>),
    Type(Name),
    /// `name AS type`, which means something only in a TYPE.
    Field(Definition),
    Routine(RoutineHeader),

    /// With an operator for `+=` and its kin.
    Assign(Path, Option<BinaryOperator>, Expression),
    /// A path on its own: a field with no type, or a mistake.
    Bare(Path),
    Swap(Path, Path),
    Call(Path),

    /// The one-line form takes the statements that follow on its line.
    If {
        condition: Expression,
        one_line: bool,
    },
    ElseIf(Expression),
    Else,
    Select(Expression),
    Case(CaseTest),
    For(Box<For>),
    Next(Vec<Name>),
    Do(Option<LoopTest>),
    Loop(Option<LoopTest>),
    /// END IF, END SELECT, END TYPE, END SUB or END FUNCTION.
    EndBlock(BlockKind),
    /// EXIT FOR, EXIT DO, EXIT SUB or EXIT FUNCTION.
    Exit(BlockKind),
    Continue(Option<BlockKind>),

    Jump(Jump, Name),
    On(Expression, Jump, Vec<Name>),
    OnError(Name),
    OnInterrupt(InterruptSource, Option<Expression>, Name),
    Return(Option<Expression>),
    End,

    Print(Option<Expression>, Vec<PrintItem>),
    Input {
        prompt: Option<Expression>,
        target: Path,
        newline: bool,
    },
    Get(Option<Expression>, Path),
    InputFile(Expression, Vec<Path>),
    ReadFile(Expression, Vec<Path>),
    WriteFile(Expression, Vec<Expression>),

    Commands(Vec<Part<Command>>),
    Voice(Expression, Vec<Part<Command>>),
    Sprite(Expression, Vec<Part<SpriteCommand>>),

    /// Where the lines between ASM and END ASM are.
    Assembly(Range),
    Origin(Expression),
    Incbin(String),
    Reserve(Expression, Expression),
}

/// Enough of a faulty statement to keep its error from causing others.
#[derive(Clone, Debug)]
pub struct Broken {
    pub role: Option<BlockRole>,
    /// The names that it may have been meant to define.
    pub names: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockRole {
    Opens(BlockKind),
    OpensOneLineIf,
    Closes(BlockKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    If,
    Select,
    For,
    Do,
    Type,
    Routine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Goto,
    Gosub,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    Fast,
    Shared,
    Static,
    Overload,
    Private,
    Inline,
}

#[derive(Clone, Debug)]
pub struct Dim {
    /// Holds `Static` when the statement opens with STATIC.
    pub attributes: Vec<Attribute>,
    pub definitions: Vec<Definition>,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Name,
    pub sizes: Vec<Expression>,
    pub type_name: Option<TypeName>,
    /// A constant, or a path that names a label.
    pub address: Option<Expression>,
    pub alignment: Option<Expression>,
    pub initial: Option<Initial>,
}

#[derive(Clone, Debug)]
pub enum Initial {
    Values(Vec<Expression>),
    Table(Name),
}

#[derive(Clone, Debug)]
pub struct TypeName {
    pub name: Name,
    /// The `n` of `STRING * n`.
    pub length: Option<Box<Expression>>,
}

#[derive(Clone, Debug)]
pub struct RoutineHeader {
    pub is_declaration: bool,
    pub name: Name,
    pub result: Option<TypeName>,
    pub parameters: Vec<Parameter>,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub type_name: Option<TypeName>,
    pub specialize: Option<(Expression, Expression)>,
}

#[derive(Clone, Debug)]
pub enum CaseTest {
    Values(Vec<Expression>),
    Range(Expression, Expression),
    Is(Comparison, Expression),
    Else,
}

#[derive(Clone, Debug)]
pub struct For {
    pub counter: Name,
    pub type_name: Option<TypeName>,
    pub start: Expression,
    pub limit: Expression,
    pub step: Option<Expression>,
    pub unroll: Option<Range>,
}

#[derive(Clone, Debug)]
pub struct LoopTest {
    pub until: bool,
    pub condition: Expression,
}

#[derive(Clone, Debug)]
pub enum PrintItem {
    Value(Expression),
    Comma,
    Semicolon,
}

/// A command with its arguments, however many were written.
#[derive(Clone, Debug)]
pub struct Part<C> {
    pub command: C,
    pub arguments: Vec<Expression>,
    pub range: Range,
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub range: Range,
}

#[derive(Clone, Debug)]
pub enum ExpressionKind {
    /// Saturated, so a value that is too large stays too large.
    Integer(i64),
    Float(String),
    /// The number before the `d`.
    Decimal(i64),
    /// The text between the quotes.
    String(String),
    Path(Path),
    /// `@`
    Address(Path),
    Bracketed(Box<Expression>),
    Unary(UnaryOperator, Box<Expression>),
    /// Two or more operands joined by operators of one level.
    Chain(Box<Expression>, Vec<(BinaryOperator, Expression)>),
    Compare(Comparison, Box<Expression>, Box<Expression>),
}

/// `a(i).b.f(x)`. Only the checker can tell a call from an element.
#[derive(Clone, Debug)]
pub struct Path {
    /// At least one.
    pub segments: Vec<Segment>,
    pub range: Range,
}

impl Path {
    /// The name, if the path is nothing more.
    pub fn as_name(&self) -> Option<&Name> {
        match &self.segments[..] {
            [Segment { name, arguments: None, .. }] => Some(name),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Segment {
    pub name: Name,
    pub arguments: Option<Vec<Expression>>,
    pub range: Range,
}
