//! Takes an operand and gives its tokens. Malformed ones are tokens too, so this never fails.

use super::statement::{Piece, is_name_character, unit_length};

const LONG_OPERATORS: [&str; 8] = ["<<", ">>", "<=", ">=", "==", "!=", "&&", "||"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind<'a> {
    /// Without a value if it is malformed.
    Number(Option<i64>),
    Name,
    /// What stands between `{` and `}`.
    Braced(&'a str),
    /// What stands between the quotes of a string or character.
    Quoted(&'a str),
    /// A `"` or `{` without its partner.
    Unclosed,
    Punctuation,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    pub piece: Piece<'a>,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.piece.text.eq_ignore_ascii_case(text)
    }
}

pub fn tokens(operand: Piece<'_>) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = operand.trimmed();
    // `%` and `*` are operators after a value, and otherwise start one.
    let mut after_value = false;
    while let Some(first) = rest.text.chars().next() {
        let text = rest.text;
        let word_length = || 1 + text[1..].find(|c| !is_name_character(c)).unwrap_or(text.len() - 1);
        let (kind, length) = match first {
            '0'..='9' | '$' | '%' if first != '%' || !after_value => {
                (Kind::Number(number(&text[..word_length()])), word_length())
            }
            '*' if !after_value => (Kind::Name, 1),
            '"' | '{' => match text[1..].find(if first == '{' { '}' } else { '"' }) {
                Some(end) if first == '{' => (Kind::Braced(&text[1..=end]), end + 2),
                Some(end) => (Kind::Quoted(&text[1..=end]), end + 2),
                None => (Kind::Unclosed, text.len()),
            },
            '\'' => match text[1..].chars().next() {
                Some(character) => (Kind::Quoted(&text[1..=character.len_utf8()]), unit_length(text)),
                None => (Kind::Unclosed, 1),
            },
            _ if is_name_character(first) => (Kind::Name, word_length()),
            _ if after_value && LONG_OPERATORS.iter().any(|long| text.starts_with(long)) => (Kind::Punctuation, 2),
            _ => (Kind::Punctuation, first.len_utf8()),
        };
        let (piece, tail) = rest.split_at(length);
        after_value = kind != Kind::Punctuation || matches!(first, ')' | ']');
        tokens.push(Token { kind, piece });
        rest = tail.trimmed();
    }
    tokens
}

fn number(text: &str) -> Option<i64> {
    let prefixes = [("$", 16), ("0x", 16), ("0X", 16), ("%", 2)];
    let prefixed = prefixes.iter().find_map(|&(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed.unwrap_or((text, if text.starts_with('0') { 8 } else { 10 }));
    u32::from_str_radix(digits, radix).ok().map(i64::from)
}
