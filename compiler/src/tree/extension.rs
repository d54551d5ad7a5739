//! The forms that breadbin takes and XC=BASIC 3 does not.

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExtensionUse {
    pub extension: Extension,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    ElseIf,
}
