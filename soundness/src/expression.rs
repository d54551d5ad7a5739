//! Random expressions of a given type, and places to store in.

use crate::program::{FIELDS, FREE_MEMORY, Generator, Routine, Type, Variable};
use crate::source::{Kind, Source, source};

const COMPARISONS: [&str; 6] = [" = ", " <> ", " < ", " <= ", " > ", " >= "];
/// The most statements that one call or GOSUB may add to a routine's run.
pub const DEAREST_CALL: u32 = 400;

impl Generator {
    /// Often one where something wraps or carries.
    pub fn number_in(&mut self, ty: Type) -> i32 {
        let (lowest, highest) = ty.range();
        let number = match self.random.u8(..10) {
            0..4 => self.random.i32(-3..12),
            4 => self.pick(&[lowest, lowest + 1, highest - 1, highest]),
            5..7 => (1 << self.random.u32(..=highest.ilog2())) + self.random.i32(-1..=1),
            7 => self.random.i32(-300..300),
            _ => self.random.i32(lowest..=highest),
        };
        (number - lowest).rem_euclid(highest - lowest + 1) + lowest
    }

    pub fn literal(&mut self, ty: Type) -> Source {
        match ty {
            Type::Float => self.pick(&["0.0", "1.0", "2.0", "0.5", "0.1", "-1.5", "3.0", "100.25", "-1234.5"]).into(),
            Type::String => {
                self.pick(&["\"\"", "\"a\"", "\"b\"", "\"ab\"", "\"12\"", "\"Hello\"", "\"0123456789\""]).into()
            }
            _ => typed(self.number_in(ty), ty).into(),
        }
    }

    /// Of exactly this type, and safe as an operand.
    pub fn expression(&mut self, ty: Type, depth: u8) -> Source {
        let expression = match ty {
            _ if depth == 0 || self.chance(15) => self.leaf(ty, depth),
            _ if self.chance(12) => self.function_call(ty, depth - 1).unwrap_or_else(|| self.leaf(ty, depth)),
            Type::Float => self.float(depth - 1),
            Type::String => self.string(depth - 1),
            Type::Record => self.leaf(ty, depth),
            _ => self.integer(ty, depth - 1),
        };
        match ["1", "CWORD(1)", "CINT(1)", "CLONG(1)", "1.0", "\"a\""].get(ty as usize) {
            Some(simplest) => expression.of_kind(Kind::Expression(simplest)),
            None => expression,
        }
    }

    fn leaf(&mut self, ty: Type, depth: u8) -> Source {
        if ty != Type::Record && self.chance(20) {
            return self.literal(ty);
        }
        if let Some(place) = self.place(ty, false, depth) {
            return place;
        }
        match (ty <= Type::Float).then(|| self.place(Type::Byte, false, depth)).flatten() {
            Some(byte) => source![format!("C{}(", ty.name()), byte, ")"],
            None => self.literal(ty),
        }
    }

    pub fn any_integer(&mut self, depth: u8) -> Source {
        let ty = self.integer_type();
        self.expression(ty, depth)
    }

    /// An integer that does not outrank the type.
    fn operand(&mut self, ty: Type, depth: u8) -> Source {
        let narrower = if self.chance(30) { self.integer_type().min(ty) } else { ty };
        if self.chance(30) { self.literal(narrower) } else { self.expression(narrower, depth) }
    }

    fn integer(&mut self, ty: Type, depth: u8) -> Source {
        let convert = |value: Source| source![format!("C{}(", ty.name()), value, ")"];
        match self.random.u8(..24) {
            0..6 => {
                let mut chain = vec![self.expression(ty, depth)];
                for _ in 0..self.random.u8(1..3) {
                    chain.push(source![self.pick(&[" + ", " - "]), self.operand(ty, depth)]);
                }
                source!["(", chain, ")"]
            }
            6..8 => source!["(", self.operand(ty, depth), " * ", self.expression(ty, depth), ")"],
            8..11 => source![
                "(",
                self.expression(ty, depth),
                self.pick(&[" AND ", " OR ", " XOR "]),
                self.operand(ty, depth),
                ")"
            ],
            11..13 => {
                source!["(", self.expression(ty, depth), self.pick(&[" / ", " MOD "]), self.divisor(ty, depth), ")"]
            }
            13..15 => {
                let count =
                    if self.chance(75) { self.random.u8(..18).to_string().into() } else { self.below(32, depth) };
                source![self.pick(&["SHL(", "SHR("]), self.expression(ty, depth), ", ", count, ")"]
            }
            15 => source!["SHL(", self.literal(ty), ", ", self.below(8, depth), ")"],
            16..18 => convert(self.any_integer(depth)),
            18 if matches!(ty, Type::Int | Type::Long) => {
                source![self.pick(&["(-(", "(ABS("]), self.expression(ty, depth), "))"]
            }
            18 => source!["(NOT (", self.expression(ty, depth), "))"],
            19 => convert(self.condition(depth)),
            20 => {
                source![self.pick(&["MIN(", "MAX("]), self.expression(ty, depth), ", ", self.expression(ty, depth), ")"]
            }
            _ => convert(self.function_result(depth)),
        }
    }

    pub fn divisor(&mut self, ty: Type, depth: u8) -> Source {
        match self.random.u8(..10) {
            0..5 => self.pick(&["2", "3", "4", "7", "8", "10", "16", "40", "128", "255"]).into(),
            5..8 if self.features.errors => self.operand(ty, depth),
            _ => source!["(", self.operand(ty, depth), " OR 1)"],
        }
    }

    /// An integer from a built-in function.
    fn function_result(&mut self, depth: u8) -> Source {
        match self.random.u8(..12) {
            0..4 if self.features.pointers => {
                source![self.pick(&["PEEK(", "DEEK("]), self.address(2, false, depth), ")"]
            }
            4..6 if self.features.strings => {
                source![self.pick(&["LEN(", "ASC("]), self.expression(Type::String, depth), ")"]
            }
            6..8 if self.features.float => {
                source!["CLONG(", self.expression(Type::Float, depth), " MOD 70000.0 - 300.0)"]
            }
            8 if self.features.random => self.pick(&["RNDB()", "RNDW()", "RNDL()"]).into(),
            9 if self.features.errors => source!["SQR(", self.expression(Type::Int, depth), ")"],
            9 => source!["SQR(", self.expression(Type::Word, depth), ")"],
            10 if self.features.long => source!["POW(", self.expression(Type::Int, depth), ", ", self.below(4, 0), ")"],
            11 => source!["SGN(", self.any_integer(depth), ")"],
            _ => self.any_integer(depth),
        }
    }

    fn float(&mut self, depth: u8) -> Source {
        let operand = self.expression(Type::Float, depth);
        match self.random.u8(..10) {
            0..4 => source!["(", operand, self.pick(&[" + ", " - ", " * "]), self.expression(Type::Float, depth), ")"],
            4 => source!["(", operand, self.pick(&[" * ", " + "]), self.any_integer(depth), ")"],
            5 if self.features.errors => source!["(", operand, " / ", self.expression(Type::Float, depth), ")"],
            5 => source!["(", operand, " / ", self.divisor(Type::Byte, depth), ")"],
            6 => source![self.pick(&["(-(", "(ABS(", "(FLOOR(", "SQR(ABS("]), operand, "))"],
            7 if self.features.random => "RND()".into(),
            8 if self.features.strings => source!["VAL(STR$(", self.any_integer(depth), "))"],
            _ => source!["CFLOAT(", self.any_integer(depth), ")"],
        }
    }

    /// No control codes arise, so printing one moves the cursor only forward.
    fn string(&mut self, depth: u8) -> Source {
        let operand = self.expression(Type::String, depth);
        match self.random.u8(..9) {
            0..3 => source!["(", operand, " + ", self.expression(Type::String, depth.min(1)), ")"],
            3 => source![self.pick(&["LEFT$(", "RIGHT$("]), operand, ", ", self.below(8, depth), ")"],
            4 => source!["MID$(", operand, ", ", self.below(8, depth), ", ", self.below(4, depth), ")"],
            5 => source![self.pick(&["UCASE$(", "LCASE$("]), operand, ")"],
            6 => source!["STR$(", self.any_integer(depth), ")"],
            _ => source!["CHR$(65 + ", self.below(4, depth), ")"],
        }
    }

    pub fn condition(&mut self, depth: u8) -> Source {
        let inner = depth.saturating_sub(1);
        let condition = match self.random.u8(..12) {
            0..3 if depth > 0 => {
                source![
                    "(",
                    self.condition(inner),
                    self.pick(&[" AND ", " OR ", " AND ", " XOR "]),
                    self.condition(inner),
                    ")"
                ]
            }
            3 if depth > 0 => source!["(NOT ", self.condition(inner), ")"],
            4 => source!["(", self.any_integer(inner), " AND ", self.pick(&["1", "2", "12", "128"]), ")"],
            5..7 if self.features.strings => {
                let sides = (self.expression(Type::String, inner), self.expression(Type::String, inner));
                source!["(", sides.0, self.pick(&COMPARISONS[..2]), sides.1, ")"]
            }
            _ => {
                let ty = self.number_type();
                let right = if self.chance(20) { self.any_integer(inner) } else { self.operand(ty, inner) };
                source!["(", self.expression(ty, depth), self.pick(&COMPARISONS), right, ")"]
            }
        };
        condition.of_kind(Kind::Expression("(1 = 1)"))
    }

    /// An integer from 0 to `bound - 1`.
    pub fn below(&mut self, bound: i32, depth: u8) -> Source {
        let fitting: Vec<_> = self.scope.counters.iter().filter(|(_, low, high)| high - low < bound).cloned().collect();
        if !fitting.is_empty() && self.chance(70) {
            let (name, low, high) = self.pick(&fitting);
            let shift =
                if low >= 0 && high < bound && self.chance(60) { 0 } else { self.random.i32(-low..bound - high) };
            return match shift {
                0 => name.into(),
                // A BYTE would wrap.
                _ if high + shift > 255 => format!("(CINT({name}) + {shift})").into(),
                ..0 => format!("({name} - {})", -shift).into(),
                _ => format!("({name} + {shift})").into(),
            };
        }
        match self.random.u8(..10) {
            0..3 => self.random.i32(0..bound).to_string().into(),
            3 => source!["((", self.any_integer(depth), format!(" AND 32767) MOD {bound})")],
            _ if bound >= 256 && self.chance(50) => self.expression(Type::Byte, depth),
            _ => self.masked(bound, depth),
        }
    }

    pub fn masked(&mut self, bound: i32, depth: u8) -> Source {
        source!["(", self.any_integer(depth), format!(" AND {})", (1 << bound.ilog2()) - 1)]
    }

    /// A variable, element or field of this type.
    pub fn place(&mut self, ty: Type, writable: bool, depth: u8) -> Option<Source> {
        let fields: Vec<_> = FIELDS.iter().filter(|field| field.1 == ty).map(|field| field.0).collect();
        let fits = |each: &&Variable| {
            (each.ty == ty || (each.ty == Type::Record && !fields.is_empty())) && (each.writable || !writable)
        };
        let candidates: Vec<_> = self.scope.variables.iter().filter(fits).cloned().collect();
        // Later ones are locals and counters, which deserve more use.
        let position = self.random.choice(0..candidates.len())?.max(self.random.usize(..candidates.len()));
        let variable = &candidates[position];
        let field = if variable.ty == ty { String::new() } else { format!(".{}", self.pick(&fields)) };
        Some(source![variable.name.as_str(), self.subscripts(&variable.sizes, depth), field])
    }

    fn subscripts(&mut self, sizes: &[i32], depth: u8) -> Source {
        if let (&[width, height], true) = (sizes, depth > 0 && self.features.pointers && self.chance(10)) {
            // The first subscript may run on into later rows.
            return source![
                "(",
                self.masked(width * height - 1, 0),
                format!(" + (PEEK({}) AND 1), 0)", FREE_MEMORY.start)
            ];
        }
        let mut parts = Vec::new();
        for (position, &size) in sizes.iter().enumerate() {
            let subscript = match depth {
                0 if self.scope.counters.is_empty() || self.chance(30) => self.random.i32(0..size).to_string().into(),
                _ => self.below(size, depth.saturating_sub(1)),
            };
            parts.push(source![if position == 0 { "(" } else { ", " }, subscript]);
        }
        source![parts, if sizes.is_empty() { "" } else { ")" }]
    }

    /// A place to assign a value of this type to. A number may be converted on the way.
    pub fn target(&mut self, ty: Type) -> Source {
        self.place(ty, true, 2).unwrap_or_else(|| {
            let name = self.name("w");
            self.counter_definitions.push(format!("DIM {name} AS {}\n", ty.name()).into());
            name.into()
        })
    }

    /// An address that has `room` bytes of integers after it.
    pub fn address(&mut self, room: i32, writable: bool, depth: u8) -> Source {
        let fits = |each: &&Variable| {
            !matches!(each.ty, Type::String | Type::Float) && each.bytes() >= room && (each.writable || !writable)
        };
        let candidates: Vec<_> = self.scope.variables.iter().filter(fits).cloned().collect();
        match self.random.u8(..10) {
            0..2 if room <= 4 && self.scope.variables.iter().any(|each| each.name == "placed") => {
                source!["(pointer + ", self.below(9 - room, depth), ")"]
            }
            2..8 if !candidates.is_empty() => {
                let variable = self.pick(&candidates);
                source![format!("(@{} + ", variable.name), self.below(variable.bytes() - room + 1, depth), ")"]
            }
            _ => source![format!("({} + ", FREE_MEMORY.start), self.below(16, depth), ")"],
        }
    }

    pub fn affordable_routine(&mut self, result: Option<Type>) -> Option<Routine> {
        let has_record = self.scope.variables.iter().any(|each| each.ty == Type::Record);
        let fits = |each: &&Routine| {
            each.result == result && each.cost * self.scope.repeats <= DEAREST_CALL && (has_record || !each.is_method)
        };
        let routine = self.random.choice(self.routines.iter().filter(fits).collect::<Vec<_>>())?.clone();
        self.cost += routine.cost * self.scope.repeats;
        Some(routine)
    }

    fn function_call(&mut self, ty: Type, depth: u8) -> Option<Source> {
        let (routine, recursion) = (self.affordable_routine(Some(ty))?, self.below(4, 0));
        Some(self.call(&routine, recursion, depth))
    }

    pub fn call(&mut self, routine: &Routine, recursion: Source, depth: u8) -> Source {
        let receiver = if routine.is_method { source![self.target(Type::Record), "."] } else { "".into() };
        let mut arguments = if routine.recursive { vec![recursion] } else { Vec::new() };
        for &ty in &routine.parameters {
            arguments.push(source![if arguments.is_empty() { "" } else { ", " }, self.expression(ty, depth)]);
        }
        source![receiver, format!("{}(", routine.name), arguments, ")"]
    }
}

/// A literal's type follows its value, so some need a conversion.
pub fn typed(number: i32, ty: Type) -> String {
    let natural = match number {
        0..=255 => Type::Byte,
        -32768..=32767 => Type::Int,
        32768..=65535 => Type::Word,
        _ => Type::Long,
    };
    if natural == ty { format!("{number}") } else { format!("C{}({number})", ty.name()) }
}
