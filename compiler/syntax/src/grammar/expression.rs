//! Expressions and paths. The operators of one level make one flat chain, because a chain is typed as a whole.

use chumsky::prelude::*;

use super::{CONTINUATION, Rule, bracketed, either, list, name, symbol, target, words};
use crate::ast::{Expression, ExpressionKind, Name, Path, Segment};
use crate::token::{Token, range_of};
use crate::{BinaryOperator, Comparison, UnaryOperator};

/// The rules that statements are made of.
pub(super) struct Terms<'t> {
    expression: Rule<'t, Expression>,
}

impl<'t> Terms<'t> {
    pub fn new() -> Self {
        let expression = recursive(|expression| {
            let sum = sum(expression.boxed());
            let relation = sum.clone().then(comparison().labelled(CONTINUATION).then(sum).or_not()).map(
                |(left, rest)| match rest {
                    None => left,
                    Some((comparison, right)) => Expression {
                        range: left.range.to(right.range),
                        kind: ExpressionKind::Compare(comparison, Box::new(left), Box::new(right)),
                    },
                },
            );
            chain(relation.boxed(), &[BinaryOperator::And, BinaryOperator::Or, BinaryOperator::Xor])
        });
        Self { expression: expression.boxed() }
    }

    pub fn expression(&self) -> Rule<'t, Expression> {
        self.expression.clone()
    }

    pub fn expressions(&self) -> Rule<'t, Vec<Expression>> {
        list(self.expression())
    }

    /// An expression that stops before `=`.
    pub fn sum(&self) -> Rule<'t, Expression> {
        sum(self.expression())
    }

    pub fn path(&self) -> Rule<'t, Path> {
        path(self.expression())
    }
}

pub(super) fn comparison<'t>() -> Rule<'t, Comparison> {
    select! {
        Token::Symbol("=") => Comparison::Equal,
        Token::Symbol("<>") => Comparison::NotEqual,
        Token::Symbol("<") => Comparison::Less,
        Token::Symbol("<=") => Comparison::LessOrEqual,
        Token::Symbol(">") => Comparison::Greater,
        Token::Symbol(">=") => Comparison::GreaterOrEqual,
    }
    .labelled("a comparison")
    .boxed()
}

fn sum<'t>(expression: Rule<'t, Expression>) -> Rule<'t, Expression> {
    use BinaryOperator::{Add, Divide, Modulo, Multiply, Subtract};
    chain(chain(factor(expression), &[Multiply, Divide, Modulo]), &[Add, Subtract])
}

fn chain<'t>(operand: Rule<'t, Expression>, operators: &'static [BinaryOperator]) -> Rule<'t, Expression> {
    let find = move |token: Token<'t>| operators.iter().copied().find(|operator| token.is(operator.spelling()));
    let operator = select! { token if find(token).is_some() => find(token).unwrap_or(operators[0]) };
    let rest = operator.labelled(CONTINUATION).then(operand.clone()).repeated().collect::<Vec<_>>();
    operand
        .then(rest)
        .map(|(first, rest)| match rest.last() {
            None => first,
            Some((_, last)) => {
                Expression { range: first.range.to(last.range), kind: ExpressionKind::Chain(Box::new(first), rest) }
            }
        })
        .boxed()
}

fn factor<'t>(expression: Rule<'t, Expression>) -> Rule<'t, Expression> {
    recursive(|factor| {
        let path = path(expression.clone());
        let addressed = path.clone().or(target().map(path_of_name));
        let kinds = either([
            path.map(ExpressionKind::Path).boxed(),
            literal(),
            bracketed(expression).map(|inner| ExpressionKind::Bracketed(Box::new(inner))).boxed(),
            symbol("@").ignore_then(addressed).map(ExpressionKind::Address).boxed(),
            negative_literal(),
            symbol("-")
                .to(UnaryOperator::Negate)
                .or(words("NOT").to(UnaryOperator::Not))
                .then(factor)
                .map(|(operator, operand)| ExpressionKind::Unary(operator, Box::new(operand)))
                .boxed(),
        ]);
        located(kinds).labelled("a value")
    })
    .boxed()
}

pub(super) fn located<'t>(kind: Rule<'t, ExpressionKind>) -> Rule<'t, Expression> {
    kind.map_with(|kind, extra| Expression { kind, range: range_of(extra.span()) }).boxed()
}

pub(super) fn literal<'t>() -> Rule<'t, ExpressionKind> {
    select! {
        Token::Integer(text) => ExpressionKind::Integer(integer_value(text)),
        Token::Float(text) => ExpressionKind::Float(text.to_owned()),
        Token::Decimal(text) => ExpressionKind::Decimal(integer_value(&text[..text.len() - 1])),
        Token::String(text) => ExpressionKind::String(text[1..text.len() - 1].to_owned()),
    }
    .boxed()
}

/// A `-` directly before decimal digits is part of the number.
fn negative_literal<'t>() -> Rule<'t, ExpressionKind> {
    let digits = select! {
        Token::Integer(text) if !text.starts_with(['$', '%']) => (ExpressionKind::Integer(-integer_value(text)), text.len()),
        Token::Float(text) => (ExpressionKind::Float(format!("-{text}")), text.len()),
    };
    symbol("-")
        .ignore_then(digits.labelled("a value"))
        .map_with(|(kind, length), extra| (kind, extra.span().into_range().len() == length + 1))
        .filter(|(_, is_joined)| *is_joined)
        .map(|(kind, _)| kind)
        .boxed()
}

fn integer_value(text: &str) -> i64 {
    let (digits, radix) = match text.split_at(1) {
        ("$", digits) => (digits, 16),
        ("%", digits) => (digits, 2),
        _ => (text, 10),
    };
    i64::from_str_radix(digits, radix).unwrap_or(i64::MAX)
}

fn path<'t>(expression: Rule<'t, Expression>) -> Rule<'t, Path> {
    let arguments = expression.separated_by(symbol(",")).collect::<Vec<_>>();
    let arguments = arguments.delimited_by(symbol("(").labelled(CONTINUATION), symbol(")"));
    name()
        .then(arguments.or_not())
        .map_with(|(name, arguments), extra| Segment { name, arguments, range: range_of(extra.span()) })
        .separated_by(symbol(".").labelled(CONTINUATION))
        .at_least(1)
        .collect()
        .map_with(|segments, extra| Path { segments, range: range_of(extra.span()) })
        .boxed()
}

pub(super) fn path_of_name(name: Name) -> Path {
    let range = name.range;
    Path { segments: vec![Segment { name, arguments: None, range }], range }
}
