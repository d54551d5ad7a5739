//! Random statements. Every loop has a counter of its own that bounds it, and every jump out of one goes forward.

use crate::expression::{DEAREST_CALL, typed};
use crate::program::{FIRST_DRAWN_ROW, FREE_MEMORY, Generator, Type, Variable, line};
use crate::source::{Kind, Source, source};

/// The most times that a statement may run in one call of its routine.
const MOST_REPEATS: u32 = 330;

impl Generator {
    pub fn block(&mut self, depth: u8) -> Source {
        let most = if self.scope.repeats > 40 { 2 } else { 4 };
        (0..self.count(1, 2, most)).map(|_| self.statement(depth)).collect::<Vec<_>>().into()
    }

    pub fn statement(&mut self, depth: u8) -> Source {
        self.cost += self.scope.repeats;
        let may_loop = depth > 0 && self.scope.repeats * 4 <= MOST_REPEATS;
        let statement = match self.random.u8(..32) {
            0..4 if depth > 0 => self.if_block(depth - 1),
            4 if depth > 0 => self.select(depth - 1),
            5..10 if may_loop => self.for_loop(depth - 1),
            10..12 if may_loop => self.other_loop(depth - 1),
            12..14 if depth > 0 && self.features.jumps => self.jump_forward(depth - 1),
            14..16 if self.features.state => self.walk(),
            16 if self.scope.repeats == 1 && self.chance(50) => self.many_cases(),
            17..19 if self.scope.repeats == 1 => self.sweep().unwrap_or_else(|| self.add_with_carry()),
            19 => self.add_with_carry(),
            20 if self.chance(50) => self.quotient_and_remainder(),
            _ => source![self.simple_statement().unwrap_or_else(|| self.assignment()), "\n"],
        };
        statement.of_kind(Kind::Statement)
    }

    /// A load whose result takes the place of its own index.
    fn walk(&mut self) -> Source {
        let step =
            self.pick(&["state = links(state)\n", "state = links(links(state))\n", "state = 7 - links(state)\n"]);
        if self.chance(60) { source!["IF ", self.condition(1), " THEN ", step] } else { step.into() }
    }

    /// A sum, and the test that shows whether it wrapped.
    fn add_with_carry(&mut self) -> Source {
        let ty = self.integer_type();
        let ((start, sum), addend) = (self.accumulator(ty), self.expression(ty, 0));
        let test =
            source!["IF ", sum.clone(), self.pick(&[" < ", " >= "]), addend.clone(), " THEN ", self.assignment()];
        source![start, sum.clone(), " = ", sum, " + ", addend, "\n", test, "\n"]
    }

    fn quotient_and_remainder(&mut self) -> Source {
        let ty = self.integer_type();
        let (dividend, divisor) = (self.counter(ty), self.counter(ty));
        let mut operators = ["/", "MOD"];
        self.random.shuffle(&mut operators);
        let start = source![
            format!("{dividend} = "),
            self.expression(ty, 1),
            format!("\n{divisor} = "),
            self.divisor(ty, 1),
            "\n"
        ];
        let results =
            operators.map(|operator| line(source![self.target(ty), format!(" = {dividend} {operator} {divisor}")]));
        source![start, results.to_vec()]
    }

    /// A place that may be read as well as set, after the text that gives a new one its first value.
    fn accumulator(&mut self, ty: Type) -> (Source, Source) {
        if let Some(place) = self.place(ty, true, 0) {
            return ("".into(), place);
        }
        let fresh = self.target(ty);
        (source![fresh.clone(), " = 0\n"], fresh)
    }

    /// Enough constant cases for a search or a jump table.
    fn many_cases(&mut self) -> Source {
        let (ty, first, chained) = (self.integer_type(), self.pick(&[0, 1, 30, 220]), self.chance(30));
        let (selector, result) = (self.counter(ty), self.target(Type::Byte));
        let mut numbers: Vec<_> = (first..first + 24).collect();
        self.random.shuffle(&mut numbers);
        let mut parts = vec![source![format!("{selector} = {first} + "), self.masked(32, 1), "\n"]];
        parts.push(
            if chained { format!("IF {selector} = 255 THEN\n") } else { format!("SELECT CASE {selector}\n") }.into(),
        );
        for number in &numbers[..self.random.usize(6..18)] {
            let test =
                if chained { format!("ELSEIF {selector} = {number} THEN\n") } else { format!("CASE {number}\n") };
            parts.push(line(source![test, result.clone(), format!(" = {}", self.random.u8(..))]));
        }
        source![parts, if chained { "END IF\n" } else { "END SELECT\n" }]
    }

    /// A loop along a whole array, or most of one, whose counter does little but index it.
    fn sweep(&mut self) -> Option<Source> {
        let fits = |each: &&Variable| each.writable && each.sizes.len() == 1 && each.ty <= Type::Long;
        let array = self.scope.variables.iter().filter(fits).max_by_key(|each| each.sizes[0])?.clone();
        let ty = self.pick(&[Type::Int, Type::Word]);
        let (name, low, high) = (self.counter(ty), self.random.i32(0..2), array.sizes[0] - self.random.i32(1..3));
        let (element, (start, total)) = (format!("{}({name})", array.name), self.accumulator(array.ty));
        let body = match self.random.u8(..4) {
            0 => source![total.clone(), " = ", total, " + ", element],
            1 => source![format!("IF {element} > "), self.literal(array.ty), format!(" THEN {element} = "), total],
            2 => format!("{element} = {element} XOR {}({name} - {low})", array.name).into(),
            _ => source![element, " = ", self.expression(array.ty, 0)],
        };
        self.cost += high as u32;
        let range = if ty == Type::Int && self.chance(25) {
            format!("{high} TO {low} STEP -1")
        } else {
            format!("{low} TO {high}")
        };
        let sweep = source![format!("FOR {name} = {range}\n"), body, "\nNEXT\n"];
        // Inside a loop of unknown length, the compiler takes it to be hot.
        Some(match self.chance(50) {
            true => source![
                start,
                format!("FOR {} = 0 TO ", self.counter(Type::Byte)),
                self.below(2, 1),
                "\n",
                sweep,
                "NEXT\n"
            ],
            false => source![start, sweep],
        })
    }

    /// An assignment whose value mostly comes from the variable that it sets.
    fn update(&mut self) -> Option<Source> {
        let fits = |each: &&Variable| each.writable && each.sizes.is_empty() && each.ty <= Type::Long;
        let variable = self.random.choice(self.scope.variables.iter().filter(fits).collect::<Vec<_>>())?.clone();
        let known = self.scope.variables.len();
        self.scope.variables.extend(vec![variable.clone(); 3]);
        let value = self.expression(variable.ty, 2);
        self.scope.variables.truncate(known);
        Some(source![variable.name, " = ", value])
    }

    /// The whole body of the kind of loop that becomes a fill, a copy or a library call.
    fn plain_store(&mut self) -> Source {
        let ty = self.integer_type();
        let store = if self.features.screen && self.chance(60) {
            self.drawing(0)
        } else {
            source![self.place(ty, true, 0).unwrap_or_else(|| self.target(ty)), " = ", self.expression(ty, 0)]
        };
        line(store)
    }

    fn assignment(&mut self) -> Source {
        let (ty, depth) = (self.any_type(), self.random.u8(1..4));
        if ty == Type::Record && !self.scope.variables.iter().any(|each| each.ty == ty) {
            return self.assignment();
        }
        let value_type = if ty <= Type::Long && self.chance(20) { self.integer_type() } else { ty };
        match self.place(ty, true, 0).filter(|_| ty < Type::Record && self.chance(30)) {
            Some(place) => source![place.clone(), " = ", place, " + ", self.expression(value_type, depth - 1)],
            None => source![self.target(ty), " = ", self.expression(value_type, depth)],
        }
    }

    fn simple_statement(&mut self) -> Option<Source> {
        Some(match self.random.u8(..28) {
            0..3 => {
                let (routine, recursion) = (self.affordable_routine(None)?, self.below(4, 0));
                source!["CALL ", self.call(&routine, recursion, 2)]
            }
            3..5 => self.gosub()?,
            5..7 => {
                let way_out = self.random.choice(&self.scope.ways_out)?.clone();
                source!["IF ", self.condition(1), " THEN ", way_out]
            }
            7 if self.scope.repeats <= 20 => {
                let ty = self.any_type().min(Type::String);
                source!["PRINT \"{home}\"; ", self.expression(ty, 2), ";"]
            }
            8 => {
                let ty = self.any_type();
                source!["SWAP ", self.place(ty, true, 1)?, ", ", self.place(ty, true, 1)?]
            }
            9..12 if self.features.screen => self.drawing(1),
            17..21 => self.update()?,
            21..23 if self.features.screen => self.gauge()?,
            12..15 if self.features.pointers => self.poke(),
            15 if self.scope.repeats <= 8 => self.whole_array()?,
            16 if self.features.errors => {
                source!["IF ", self.condition(1), format!(" THEN ERROR {}", self.random.u8(1..))]
            }
            _ => return None,
        })
    }

    fn gosub(&mut self) -> Option<Source> {
        let repeats = self.scope.repeats;
        let labels: Vec<_> =
            self.scope.subroutines.iter().filter(|each| each.1 * repeats <= DEAREST_CALL).cloned().collect();
        let (first, second) = (self.random.choice(&labels)?, self.random.choice(&labels)?);
        self.cost += first.1.max(second.1) * repeats;
        Some(match self.chance(75) {
            true => format!("GOSUB {}", first.0).into(),
            false => source!["ON ", self.below(4, 1), format!(" GOSUB {}, {}", first.0, second.0)],
        })
    }

    /// A coordinate from `first` on. Without depth, it is a counter or does not change in the innermost loop.
    fn coordinate(&mut self, first: i32, count: i32, depth: u8) -> Source {
        let innermost = self.scope.counters.pop();
        let coordinate = match &innermost {
            Some((name, low, high)) if *low >= first && *high < first + count && self.chance(50) => {
                Some(name.as_str().into())
            }
            _ if depth == 0 && self.chance(50) => Some(source![format!("{first} + "), self.below(count, 0)]),
            _ => None,
        };
        self.scope.counters.extend(innermost);
        coordinate.unwrap_or_else(|| source![format!("{first} + "), self.below(count, depth)])
    }

    fn drawing(&mut self, depth: u8) -> Source {
        let position = source![self.coordinate(0, 40, depth), ", ", self.coordinate(FIRST_DRAWN_ROW, 18, depth), ", "];
        let colour = if self.chance(30) { source![", ", self.expression(Type::Byte, depth)] } else { "".into() };
        match self.random.u8(..10) {
            0..2 if self.features.strings => source!["TEXTAT ", position, self.expression(Type::String, 1), colour],
            2 => {
                let (start, length) = (1024 + 40 * FIRST_DRAWN_ROW + self.random.i32(0..300), self.random.i32(0..400));
                source![
                    format!("MEMSET {start}, {}, ", length / self.scope.repeats as i32),
                    self.expression(Type::Byte, 1)
                ]
            }
            3 => source![
                format!("POKE {} + ", 1024 + 40 * FIRST_DRAWN_ROW),
                self.below(700, 1),
                ", ",
                self.expression(Type::Byte, 1)
            ],
            4 => source![
                self.target(Type::Byte),
                format!(" = PEEK({} + ", 1024 + 40 * FIRST_DRAWN_ROW),
                self.below(700, 1),
                ")"
            ],
            _ => source!["CHARAT ", position, self.expression(Type::Byte, 2 * depth), colour],
        }
    }

    /// Changes a variable and shows it in one fixed cell, which the compiler must not take for a copy of it.
    fn gauge(&mut self) -> Option<Source> {
        let (shown, change) = (self.place(Type::Byte, true, 0)?, self.expression(Type::Byte, 1));
        let cell = format!(" : CHARAT {}, {}, ", self.random.i32(0..40), FIRST_DRAWN_ROW + self.random.i32(0..18));
        Some(source![shown.clone(), " = ", change, cell, "81, ", shown])
    }

    fn poke(&mut self) -> Source {
        let room = self.pick(&[3, 8, 16, 280]);
        let length = if self.chance(50) { room.to_string().into() } else { self.below(room + 1, 1) };
        match self.random.u8(..10) {
            0 if self.scope.repeats <= 8 => {
                source!["MEMSET ", self.address(room, true, 1), ", ", length, ", ", self.any_integer(1)]
            }
            1..3 if self.scope.repeats <= 8 => {
                let verb = self.pick(&["MEMCPY ", "MEMSHIFT "]);
                source![verb, self.address(room, false, 1), ", ", self.address(room, true, 1), ", ", length]
            }
            3 if self.scope.variables.iter().any(|each| each.name == "placed") => {
                // Only globals outlive the pointer.
                let fits = |each: &&Variable| each.name.starts_with('a') && each.ty <= Type::Long && each.bytes() >= 8;
                let array = self.random.choice(self.scope.variables.iter().filter(fits).collect::<Vec<_>>());
                format!("pointer = {}", array.map_or(FREE_MEMORY.start.to_string(), |array| format!("@{}", array.name)))
                    .into()
            }
            4..6 => source!["DOKE ", self.address(2, true, 1), ", ", self.any_integer(2)],
            _ => source!["POKE ", self.address(1, true, 1), ", ", self.any_integer(2)],
        }
    }

    fn whole_array(&mut self) -> Option<Source> {
        let fits = |each: &&Variable| {
            !each.sizes.is_empty() && each.writable && !matches!(each.ty, Type::Float | Type::String)
        };
        let arrays: Vec<_> = self.scope.variables.iter().filter(fits).cloned().collect();
        let (to, byte) = (self.random.choice(&arrays)?, self.expression(Type::Byte, 1));
        Some(match arrays.iter().find(|from| from.name != to.name && from.bytes() == to.bytes()) {
            Some(from) if self.chance(70) => format!("MEMCPY @{}, @{}, {}", from.name, to.name, to.bytes()).into(),
            _ => source![format!("MEMSET @{}, {}, ", to.name, to.bytes()), byte],
        })
    }

    fn if_block(&mut self, depth: u8) -> Source {
        let (condition, then) = (self.condition(2), self.block(depth));
        let otherwise = if self.chance(40) { source!["ELSE\n", self.block(depth)] } else { "".into() };
        source!["IF ", condition, " THEN\n", then, otherwise, "END IF\n"]
    }

    fn select(&mut self, depth: u8) -> Source {
        let selector = if self.chance(60) { self.below(8, 2) } else { self.any_integer(2) };
        let mut cases = Vec::new();
        for _ in 0..self.count(1, 4, 5) {
            let test = match self.random.u8(..8) {
                0 => source![self.below(4, 0), " TO ", self.below(8, 0)],
                1 => source![self.pick(&["IS < ", "IS >= "]), self.any_integer(1)],
                2 => source![self.below(8, 0), ", ", self.below(8, 0)],
                _ => self.random.u8(..8).to_string().into(),
            };
            cases.push(source!["CASE ", test, "\n", self.statement(depth)].of_kind(Kind::Statement));
        }
        let otherwise = if self.chance(50) { source!["CASE ELSE\n", self.statement(depth)] } else { "".into() };
        source!["SELECT CASE ", selector, "\n", cases, otherwise, "END SELECT\n"]
    }

    fn jump_forward(&mut self, depth: u8) -> Source {
        let (near, far) = (self.name("l"), self.name("l"));
        let jump = match self.chance(50) {
            true => source!["ON ", self.below(4, 1), format!(" GOTO {far}, {near}, {far}")],
            false => source!["IF ", self.condition(1), format!(" THEN GOTO {near}")],
        };
        self.scope.ways_out.push(format!("GOTO {far}"));
        let blocks = (self.block(depth), self.statement(depth));
        self.scope.ways_out.pop();
        source![line(jump), blocks.0, format!("{near}:\n"), blocks.1, format!("{far}:\n")]
    }

    fn counter(&mut self, ty: Type) -> String {
        let name = self.name("i");
        self.counter_definitions.push(line(format!("DIM {name} AS {}", ty.name())));
        name
    }

    /// Runs `make` in the scope of a loop's body.
    fn in_loop(&mut self, counter: &Counter, ways_out: &[&str], make: impl FnOnce(&mut Self) -> Source) -> Source {
        let outer = self.scope.clone();
        self.scope.variables.push(Variable { writable: false, ..Variable::scalar(&counter.name, counter.ty) });
        if counter.low <= counter.high && counter.low.abs() < 400 && counter.ty != Type::Float {
            self.scope.counters.push((counter.name.clone(), counter.low, counter.high));
        }
        self.scope.repeats *= counter.passes.max(1);
        // An inner loop of another kind may not be safe to continue.
        self.scope.ways_out.retain(|way| !way.ends_with(" DO"));
        self.scope.ways_out.extend(ways_out.iter().map(|&way| way.to_owned()));
        let body = make(self);
        self.scope = outer;
        body
    }

    fn passes(&mut self) -> i32 {
        let passes = self.pick(&[0, 1, 2, 3, 3, 4, 4, 4, 5, 8, 8, 10, 16, 20, 40, 128, 255, 256, 300]);
        passes.min((MOST_REPEATS / self.scope.repeats) as i32)
    }

    fn for_loop(&mut self, depth: u8) -> Source {
        let ty = self.number_type();
        let ((lowest, highest), passes) = (ty.range(), self.passes().min(if ty == Type::Float { 8 } else { 300 }));
        let stride = self.pick(&[1, 1, 1, 1, 1, 2, 3, 7, 40, 100]);
        let span = ((passes - 1) * stride + self.random.i32(0..stride)).min(highest - lowest);
        let low = match self.random.u8(..10) {
            0..5 => self.random.i32(0..2),
            5 => self.random.i32(0..12),
            6 => highest,
            7 => lowest,
            _ => self.number_in(ty),
        };
        let low = if ty == Type::Float { low % 300 } else { low }.min(highest - span.max(0)).max(lowest - span.min(0));
        let counter = Counter { name: self.counter(ty), ty, low, high: low + span, passes: passes as u32 };
        // A bound that is not constant lies a little inside the range.
        let bound = |this: &mut Self, number: i32, inward: &str| match span >= 3 && this.chance(35) {
            true => source![typed(number, ty), inward, this.below(4, 1)],
            false => typed(number, ty).into(),
        };
        let (first, last) = (bound(self, counter.low, " + "), bound(self, counter.high, " - "));
        let step = match self.chance(15) {
            true => source![typed(stride, ty), " + ", self.below(2, 1)],
            false => typed(stride, ty).into(),
        };
        let range = match self.random.u8(..10) {
            0..3 if ty >= Type::Int => source![last, " TO ", first, " STEP -(", step, ")"],
            _ if stride == 1 && self.chance(80) => source![first, " TO ", last],
            _ => source![first, " TO ", last, " STEP ", step],
        };
        let body = |this: &mut Self| if this.chance(25) { this.plain_store() } else { this.block(depth) };
        let body = self.in_loop(&counter, &["EXIT FOR", "CONTINUE FOR"], body);
        let after =
            if self.chance(25) { line(source![self.target(ty), format!(" = {}", counter.name)]) } else { "".into() };
        source![format!("FOR {} = ", counter.name), range, "\n", body, "NEXT\n", after]
    }

    fn other_loop(&mut self, depth: u8) -> Source {
        let (ty, passes, stride) = (self.integer_type(), self.passes().clamp(1, 80), self.pick(&[1, 1, 1, 2, 3]));
        let (name, end) = (self.counter(ty), passes * stride);
        let counter = Counter { name: name.clone(), ty, low: 0, high: end - 1, passes: passes as u32 };
        let (start, advance) = (format!("{name} = 0\n"), format!("{name} = {name} + {stride}\n"));
        let limit = if self.chance(30) { source!["1 + ", self.below(end, 0)] } else { end.to_string().into() };
        match self.random.u8(..6) {
            0 | 1 => {
                let body = self.in_loop(&counter, &["EXIT DO", "CONTINUE DO"], |this| this.block(depth));
                let test = self.pick(&[" > 0", " <> 0", ""]);
                source![
                    format!("{name} = "),
                    limit,
                    format!("\nDO WHILE {name}{test}\n{name} = {name} - 1\n"),
                    body,
                    "LOOP\n"
                ]
            }
            2 if self.features.jumps => {
                let (inside, condition) = (self.name("l"), self.condition(1));
                let label = format!("{inside}:\n");
                let body = self
                    .in_loop(&counter, &["EXIT DO"], |this| source![this.block(depth), label, this.statement(depth)]);
                let enter = line(source!["IF ", condition, format!(" THEN GOTO {inside}")]);
                source![start, enter, "DO\n", body, advance, format!("LOOP WHILE {name} < "), limit, "\n"]
            }
            3 if self.features.jumps => {
                let (top, body) = (self.name("l"), self.in_loop(&counter, &[], |this| this.block(depth)));
                source![
                    start,
                    format!("{top}:\n"),
                    body,
                    advance,
                    format!("IF {name} < "),
                    limit,
                    format!(" THEN GOTO {top}\n")
                ]
            }
            4 => {
                let body = self.in_loop(&counter, &["EXIT DO"], |this| this.block(depth));
                source![start, "DO\n", body, advance, format!("LOOP UNTIL {name} = {end}\n")]
            }
            _ => {
                let body = self.in_loop(&counter, &["EXIT DO"], |this| this.block(depth));
                source![start, format!("DO WHILE {name} < "), limit, "\n", body, advance, "LOOP\n"]
            }
        }
    }
}

struct Counter {
    name: String,
    ty: Type,
    /// Its range within the body.
    low: i32,
    high: i32,
    passes: u32,
}
