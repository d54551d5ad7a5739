//! Takes the tokens of an expression and gives a formula, by precedence climbing.

use std::ops::Range;

use super::tokens::{Kind, Token};
use super::{Context, macros};
use crate::linker::fault::{Fault, quoted};
use crate::linker::formula::{Binary, Formula, Term, Unary};
use crate::linker::pass::Pass;

const DEEPEST_NESTING: usize = 32;

/// From the loosest binding to the tightest.
const BINARY_OPERATORS: &[&[(&str, Binary)]] = &[
    &[("?", Binary::When)],
    &[("||", Binary::Either)],
    &[("&&", Binary::Both)],
    &[("|", Binary::Or)],
    &[("^", Binary::Xor)],
    &[("&", Binary::And)],
    &[("==", Binary::Equal), ("=", Binary::Equal), ("!=", Binary::NotEqual)],
    &[("<", Binary::Less), ("<=", Binary::LessOrEqual), (">", Binary::Greater), (">=", Binary::GreaterOrEqual)],
    &[("<<", Binary::ShiftLeft), (">>", Binary::ShiftRight)],
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[("*", Binary::Multiply), ("/", Binary::Divide), ("%", Binary::Remainder)],
];

/// Reads all of `tokens` as one expression.
pub fn parse(tokens: &[Token], context: &Context, pass: &mut Pass) -> Result<Formula, Fault> {
    let mut parser = Parser { tokens, context, pass, terms: Vec::new(), depth: 0 };
    parser.expression(0)?;
    match parser.tokens.first() {
        None => Ok(Formula { terms: parser.terms }),
        Some(token) => Err(unexpected(token).help("a comment starts with `;`")),
    }
}

/// The codes of a string's characters.
pub fn ascii<'a>(text: &'a str, token: &Token) -> Result<&'a [u8], Fault> {
    match text.chars().find(|character| !character.is_ascii()) {
        None => Ok(text.as_bytes()),
        Some(character) => Err(Fault::new(format!("{} is not an ASCII character", quoted(&character.to_string())))
            .help("write its code as a number")
            .at(token.piece.columns())),
    }
}

fn unexpected(token: &Token) -> Fault {
    let shown = macros::as_written(token.piece.text);
    Fault::new(format!("{} does not belong here", quoted(&shown))).at(token.piece.columns())
}

struct Parser<'a, 'symbols> {
    tokens: &'a [Token<'a>],
    context: &'a Context<'a>,
    pass: &'a mut Pass<'symbols>,
    terms: Vec<Term>,
    depth: usize,
}

impl Parser<'_, '_> {
    fn expression(&mut self, loosest: usize) -> Result<(), Fault> {
        self.value()?;
        while let Some((level, operator)) = self.binary_operator().filter(|&(level, _)| level >= loosest) {
            self.tokens = &self.tokens[1..];
            self.expression(level + 1)?;
            self.terms.push(Term::Binary(operator));
        }
        Ok(())
    }

    fn binary_operator(&self) -> Option<(usize, Binary)> {
        let token = self.tokens.first()?;
        let mut levels = BINARY_OPERATORS.iter().enumerate();
        levels.find_map(|(level, operators)| Some((level, operators.iter().find(|(text, _)| token.is(text))?.1)))
    }

    fn value(&mut self) -> Result<(), Fault> {
        let token = self.tokens.split_off_first().ok_or_else(|| Fault::new("a value is missing"))?;
        let (text, columns) = (token.piece.text, token.piece.columns());
        let term = match token.kind {
            Kind::Number(Some(number)) => Term::Number(number),
            Kind::Number(None) => {
                let help = "write 255, $ff or %11111111, in at most 32 bits; a leading 0 makes a number octal";
                return Err(Fault::new(format!("{} is not a number", quoted(text))).help(help).at(columns));
            }
            Kind::Name if matches!(text, "*" | ".") => Term::Number(self.pass.here()),
            Kind::Name => self.symbol(text, columns),
            Kind::Braced(name) => {
                let formula = self.context.binding(name).map_err(|fault| fault.at(columns))?;
                self.terms.extend_from_slice(&formula.terms);
                return Ok(());
            }
            Kind::Quoted(characters) => match ascii(characters, token)? {
                &[code] => Term::Number(code.into()),
                _ => return Err(Fault::new("a string in an expression must have one character").at(columns)),
            },
            Kind::Unclosed => return Err(Fault::new(format!("this `{}` is never closed", &text[..1])).at(columns)),
            Kind::Punctuation => return self.nested(token),
        };
        self.terms.push(term);
        Ok(())
    }

    fn symbol(&mut self, name: &str, columns: Range<usize>) -> Term {
        let id = self.context.symbol(self.pass, name);
        // A formula may be evaluated again later, when a `SET` symbol has moved on.
        match self.pass.symbols.definition(id).filter(|definition| definition.variable).and_then(|set| set.value) {
            Some(value) => Term::Number(value),
            None => Term::Symbol(id, Some(columns)),
        }
    }

    /// A group or a unary operation, whose first token has been taken.
    fn nested(&mut self, token: &Token) -> Result<(), Fault> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(Fault::new(format!("this expression nests more than {DEEPEST_NESTING} deep")));
        }
        match token.piece.text {
            "(" => self.group(token, ")"),
            "[" => self.group(token, "]"),
            "#" | "+" => self.value(),
            "-" => self.unary(Unary::Negate),
            "~" => self.unary(Unary::Complement),
            "!" => self.unary(Unary::Not),
            "<" => self.unary(Unary::Low),
            ">" => self.unary(Unary::High),
            _ => Err(unexpected(token)),
        }?;
        self.depth -= 1;
        Ok(())
    }

    fn unary(&mut self, operator: Unary) -> Result<(), Fault> {
        self.value()?;
        self.terms.push(Term::Unary(operator));
        Ok(())
    }

    fn group(&mut self, opening: &Token, closing: &str) -> Result<(), Fault> {
        self.expression(0)?;
        match self.tokens.split_off_first() {
            Some(token) if token.is(closing) => Ok(()),
            Some(token) => Err(unexpected(token).help(format!("a `{closing}` is expected"))),
            None => {
                Err(Fault::new(format!("this `{}` is never closed", opening.piece.text)).at(opening.piece.columns()))
            }
        }
    }
}
