//! BASIC source as a tree whose parts can be taken away, and the search for the smallest one that still fails.

use std::fmt;

/// What a part is. One may stand in for another of the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Text that keeps the program legal, defined or finite.
    Fixed,
    Statement,
    /// With the simplest expression of its type.
    Expression(&'static str),
}

#[derive(Clone, Debug)]
pub struct Source {
    kind: Kind,
    text: String,
    parts: Vec<Source>,
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        Self { kind: Kind::Fixed, text, parts: Vec::new() }
    }
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Vec<Source>> for Source {
    fn from(parts: Vec<Source>) -> Self {
        Self { kind: Kind::Fixed, text: String::new(), parts }
    }
}

/// Joins text and other sources.
macro_rules! source {
    ($($part:expr),* $(,)?) => { $crate::source::Source::from(vec![$($crate::source::Source::from($part)),*]) };
}
pub(crate) use source;

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)?;
        self.parts.iter().try_for_each(|part| part.fmt(out))
    }
}

impl Source {
    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..vec![self].into() }
    }

    /// Makes one part after another simpler, for as long as `still_fails`.
    pub fn shrink(mut self, still_fails: impl Fn(&str) -> bool) -> Self {
        let mut length = usize::MAX;
        while std::mem::replace(&mut length, self.to_string().len()) > length {
            self.shrink_part(&mut Vec::new(), &still_fails);
        }
        self
    }

    fn shrink_part(&mut self, path: &mut Vec<usize>, still_fails: &impl Fn(&str) -> bool) {
        let original = self.part(path).clone();
        let length = original.to_string().len();
        let accepted = original.simpler().into_iter().filter(|each| each.to_string().len() < length).any(|simpler| {
            *self.part(path) = simpler;
            still_fails(&self.to_string())
        });
        if !accepted {
            *self.part(path) = original;
        }
        // Last first, so that a definition is tried after its uses have gone.
        for position in (0..self.part(path).parts.len()).rev() {
            path.push(position);
            self.shrink_part(path, still_fails);
            path.pop();
        }
    }

    fn part(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |whole, &position| &mut whole.parts[position])
    }

    fn simpler(&self) -> Vec<Self> {
        let mut inner = Vec::new();
        self.parts.iter().for_each(|part| part.outermost(self.kind, &mut inner));
        match self.kind {
            Kind::Fixed => Vec::new(),
            Kind::Statement if inner.is_empty() => vec!["".into()],
            Kind::Statement => vec!["".into(), inner.into()],
            Kind::Expression(simplest) => [simplest.into()].into_iter().chain(inner).collect(),
        }
    }

    fn outermost(&self, kind: Kind, found: &mut Vec<Self>) {
        if self.kind == kind {
            found.push(self.clone());
        } else {
            self.parts.iter().for_each(|part| part.outermost(kind, found));
        }
    }
}
