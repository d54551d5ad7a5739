//! The forms that breadbin takes and XC=BASIC 3 refuses or misreads.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    ElseIf,
    CompoundAssignment,
    InitialValue,
    Table,
    ArrayField,
    ConstantExpression,
    ConstantInData,
    MinMax,
    Unroll,
    Specialize,
    Reserve,
    Align,
    ImpliedGoto,
    LineNumberAfterOn,
    EmptyStatement,
    RemarkWithoutColon,
    KeywordBeforeColon,
    SpaceBeforeBracket,
    EndIfAsOneWord,
    UndeclaredCounter,
    NextList,
    PerCallCounter,
    OuterLabelPlacement,
    IncludeBesideIncluder,
    LoosePrint,
}

impl Extension {
    /// What the form is called, and what to write for XC=BASIC 3 in its place.
    pub fn explanation(self) -> (&'static str, &'static str) {
        match self {
            Self::ElseIf => ("ELSEIF", "nest a second IF block after ELSE"),
            Self::CompoundAssignment => ("`+=` and its kin", "write it out, as in `x = x + 1`"),
            Self::InitialValue => {
                ("a value in a DIM", "assign it in a statement of its own, or place the array on DATA")
            }
            Self::Table => ("TABLE", "fill the array in a FOR loop, or place it on DATA"),
            Self::ArrayField => ("an array as a field", "keep the array outside the TYPE"),
            Self::ConstantExpression => ("a constant expression here", "work out the value and write the number"),
            Self::ConstantInData => ("anything but a literal in DATA", "write the number"),
            Self::MinMax => ("MIN and MAX", "use IF, or define a FUNCTION of that name"),
            Self::Unroll => ("UNROLL", "remove the word: it changes only speed"),
            Self::Specialize => ("SPECIALIZE", "remove it and its range: it changes only speed"),
            Self::Reserve => ("RESERVE", "remove it, and check that the program ends below that memory"),
            Self::Align => ("ALIGN", "place the variable with `@ address`"),
            Self::ImpliedGoto => ("this short form of a jump", "write `THEN GOTO` or `ELSE GOTO`"),
            Self::LineNumberAfterOn => ("a line number after ON", "give the line a label with a name"),
            Self::EmptyStatement => ("a colon with no statement beside it", "remove the colon"),
            Self::RemarkWithoutColon => ("REM with no colon before it", "write `: REM`, or use `'`"),
            Self::KeywordBeforeColon => {
                ("this statement directly before a colon", "put a space before the colon, or it is read as a label")
            }
            Self::SpaceBeforeBracket => ("a space between a name and its brackets", "remove the space"),
            Self::EndIfAsOneWord => ("ENDIF", "write `END IF`"),
            Self::UndeclaredCounter => ("a new counter with no type", "write `FOR i AS INT = ...`"),
            Self::NextList => ("one NEXT for several loops", "give each loop its own NEXT"),
            Self::PerCallCounter => {
                ("a counter that belongs to one call", "mark the routine STATIC, or define the counter with STATIC")
            }
            Self::OuterLabelPlacement => {
                ("placing a local on a label outside its routine", "move the DIM out of the routine")
            }
            Self::IncludeBesideIncluder => {
                ("a path from the including file's folder", "write the path from the main file's folder")
            }
            Self::LoosePrint => {
                ("this PRINT", "put one separator between items and none first; `PRINT \"\"` ends a line")
            }
        }
    }
}
