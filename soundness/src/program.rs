//! A seed in; a BASIC program out, which always ends and does nothing undefined.
//!
//! Each program uses only some features, so that the optimiser meets simple cases as often as hard ones. A routine
//! calls only those above it, or itself with a depth that falls, and no loop's body changes its counter.

use fastrand::Rng;

use crate::source::{Kind, Source, source};

/// Memory that programs may PEEK and POKE, and place variables in. It starts as zeros.
pub const FREE_MEMORY: std::ops::Range<usize> = 0xC000..0xC140;
/// PRINT stays above this row and CHARAT below.
pub const FIRST_DRAWN_ROW: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Byte,
    Word,
    Int,
    Long,
    Float,
    String,
    Record,
}

impl Type {
    pub fn name(self) -> &'static str {
        ["BYTE", "WORD", "INT", "LONG", "FLOAT", "STRING * 9", "thing"][self as usize]
    }

    pub fn size(self) -> i32 {
        [1, 2, 2, 3, 4, 10, 6][self as usize]
    }

    pub fn range(self) -> (i32, i32) {
        [(0, 255), (0, 65535), (-32768, 32767), (-8388608, 8388607)][(self as usize).min(3)]
    }
}

pub const FIELDS: [(&str, Type); 4] = [("fa", Type::Byte), ("fb", Type::Int), ("fc", Type::Byte), ("fd", Type::Word)];

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub sizes: Vec<i32>,
    pub writable: bool,
}

impl Variable {
    pub fn scalar(name: impl Into<String>, ty: Type) -> Self {
        Self { name: name.into(), ty, sizes: Vec::new(), writable: true }
    }

    pub fn bytes(&self) -> i32 {
        self.sizes.iter().product::<i32>() * self.ty.size()
    }

    fn definition(&self) -> String {
        let sizes = self.sizes.iter().map(i32::to_string).collect::<Vec<_>>().join(", ");
        format!(
            "DIM {}{} AS {}",
            self.name,
            if sizes.is_empty() { sizes } else { format!("({sizes})") },
            self.ty.name()
        )
    }
}

#[derive(Clone, Debug)]
pub struct Routine {
    pub name: String,
    pub parameters: Vec<Type>,
    pub result: Option<Type>,
    pub is_method: bool,
    /// Its first argument is then the depth.
    pub recursive: bool,
    pub cost: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Features {
    pub large: bool,
    /// A variable that walks a table of its own values.
    pub state: bool,
    pub wide: bool,
    pub long: bool,
    pub float: bool,
    pub strings: bool,
    pub records: bool,
    pub pointers: bool,
    pub screen: bool,
    pub jumps: bool,
    pub errors: bool,
    pub random: bool,
}

/// What the statements in hand may use.
#[derive(Clone, Default)]
pub struct Scope {
    pub variables: Vec<Variable>,
    /// Variables that are known to stay in a range: the counters of open loops, and the state.
    pub counters: Vec<(String, i32, i32)>,
    /// Statements that leave for somewhere further on.
    pub ways_out: Vec<String>,
    pub subroutines: Vec<(String, u32)>,
    /// How often they may run.
    pub repeats: u32,
}

pub struct Generator {
    pub random: Rng,
    pub features: Features,
    pub routines: Vec<Routine>,
    pub scope: Scope,
    /// The DIMs of the counters in the routine so far.
    pub counter_definitions: Vec<Source>,
    /// An estimate of the statements that the routine so far runs.
    pub cost: u32,
    names: u32,
}

/// Most programs are small, which makes them quick to try and their faults hard to mask.
pub fn is_large(seed: u64) -> bool {
    seed % 20 == 19
}

pub fn generate(seed: u64) -> Source {
    let mut random = Rng::with_seed(seed);
    let mut on = |percent: u8| random.u8(..100) < percent;
    let features = Features {
        large: is_large(seed),
        state: on(25),
        wide: on(85),
        long: on(35),
        float: on(15),
        strings: on(20),
        records: on(35),
        pointers: on(35),
        screen: on(40),
        jumps: on(40),
        errors: on(20),
        random: on(15),
    };
    let scope = Scope { repeats: 1, ..Scope::default() };
    Generator { random, features, routines: Vec::new(), scope, counter_definitions: Vec::new(), cost: 0, names: 0 }
        .program()
}

pub fn line(text: impl Into<Source>) -> Source {
    source![text.into(), "\n"].of_kind(Kind::Statement)
}

impl Generator {
    pub fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    /// How many of something to make: at least `least`, and at most what suits the program's size.
    pub fn count(&mut self, least: u8, small: u8, large: u8) -> u8 {
        self.random.u8(least..=if self.features.large { large } else { small })
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    pub fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    pub fn integer_type(&mut self) -> Type {
        match self.random.u8(..10) {
            0..2 if self.features.wide => Type::Word,
            2..5 if self.features.wide => Type::Int,
            5..7 if self.features.long => Type::Long,
            _ => Type::Byte,
        }
    }

    pub fn number_type(&mut self) -> Type {
        if self.features.float && self.chance(25) { Type::Float } else { self.integer_type() }
    }

    pub fn any_type(&mut self) -> Type {
        match self.random.u8(..10) {
            0..3 if self.features.strings => Type::String,
            3..5 if self.features.records => Type::Record,
            _ => self.number_type(),
        }
    }

    fn program(mut self) -> Source {
        let mut parts = Vec::new();
        if self.features.records {
            parts.push(self.record_type());
        }
        parts.push(self.globals());
        for _ in 0..self.count(0, 1, 3) {
            parts.push(self.routine(false));
        }
        self.cost = 0;
        let subroutines = self.subroutines();
        let main = self.main();
        parts.append(&mut self.counter_definitions);
        source![parts, main, self.report(), "END\n", subroutines]
    }

    fn record_type(&mut self) -> Source {
        let fields = FIELDS.map(|(name, ty)| format!("{name} AS {}\n", ty.name())).concat();
        let outer = std::mem::take(&mut self.features.state);
        let methods: Vec<_> = (0..self.count(0, 1, 2)).map(|_| self.routine(true)).collect();
        self.features.state = outer;
        source!["TYPE thing\n", fields, methods, "END TYPE\n"].of_kind(Kind::Statement)
    }

    fn define(&mut self, variable: Variable, suffix: &str) -> Source {
        let definition = line(variable.definition() + suffix);
        self.scope.variables.push(variable);
        definition
    }

    fn globals(&mut self) -> Source {
        let mut lines = Vec::new();
        let needed = self.features.records.then_some(Type::Record);
        for ty in (0..self.count(2, 3, 8)).map(|_| self.any_type()).chain(needed).collect::<Vec<_>>() {
            let (variable, fast) = (Variable::scalar(self.name("g"), ty), ty < Type::Long && self.chance(8));
            lines.push(self.define(variable, if fast { " FAST" } else { "" }));
        }
        for _ in 0..self.count(0, 1, 3) {
            let ty = self.any_type();
            let shapes: &[&[i32]] = &[
                &[4],
                &[8],
                &[10],
                &[16],
                &[40],
                &[128],
                &[256],
                &[300],
                &[600],
                &[4, 4],
                &[5, 3],
                &[20, 20],
                &[40, 8],
                &[4, 3, 2],
            ];
            let sizes = self.pick(if ty > Type::Long { &shapes[..5] } else { shapes }).to_vec();
            // Twins can be copied whole.
            for _ in 0..1 + u8::from(self.chance(30)) {
                let array = Variable { sizes: sizes.clone(), ..Variable::scalar(self.name("a"), ty) };
                lines.push(self.define(array, ""));
            }
        }
        for _ in 0..self.count(0, 1, 2) {
            let (name, ty, count) = (self.name("t"), self.integer_type(), self.pick(&[4, 8]));
            let items: Vec<_> = (0..count).map(|_| self.number_in(ty).to_string()).collect();
            let data = format!(" @ {name}_data\n{name}_data:\nDATA AS {} {}", ty.name(), items.join(", "));
            let table = Variable { name, ty, sizes: vec![count], writable: self.chance(20) };
            lines.push(self.define(table, &data));
        }
        if self.features.state {
            let links: Vec<_> = (0..8).map(|_| self.random.u8(..8).to_string()).collect();
            lines
                .push(line(format!("DIM links(8) AS BYTE @ link_data\nlink_data:\nDATA AS BYTE {}", links.join(", "))));
            lines.push(self.define(Variable { writable: false, ..Variable::scalar("state", Type::Byte) }, ""));
            self.scope.counters.push(("state".to_owned(), 0, 7));
        }
        if self.features.pointers {
            let (scalar, array) = (Variable::scalar("placed", self.integer_type()), self.integer_type());
            lines.push(self.define(scalar, &format!(" @ {}", FREE_MEMORY.start + 2)));
            let array = Variable { sizes: vec![8], ..Variable::scalar("overlay", array) };
            lines.push(self.define(array, &format!(" @ {}", FREE_MEMORY.start)));
            lines.push(format!("DIM pointer AS WORD\npointer = {}\n", FREE_MEMORY.start).into());
        }
        lines.into()
    }

    fn routine(&mut self, is_method: bool) -> Source {
        let outer = (self.scope.clone(), std::mem::take(&mut self.counter_definitions));
        self.cost = 1;
        let value_type = |this: &mut Self| if is_method { this.integer_type() } else { this.any_type() };
        let mut routine = Routine {
            name: self.name("r"),
            parameters: (0..self.random.u8(..4)).map(|_| value_type(self)).collect(),
            result: self.chance(55).then(|| value_type(self)),
            is_method,
            recursive: !is_method && self.chance(25),
            cost: 0,
        };
        let mut parameters: Vec<_> =
            routine.parameters.iter().map(|&ty| Variable::scalar(self.name("p"), ty)).collect();
        if routine.recursive {
            parameters.insert(0, Variable { writable: false, ..Variable::scalar("depth", Type::Byte) });
        }
        let list =
            parameters.iter().map(|each| format!("{} AS {}", each.name, each.ty.name())).collect::<Vec<_>>().join(", ");
        self.scope.variables.extend(parameters);
        if is_method {
            self.scope.variables.extend(FIELDS.map(|(field, ty)| Variable::scalar(format!("THIS.{field}"), ty)));
        }
        let (word, result) =
            routine.result.map_or(("SUB", String::new()), |ty| ("FUNCTION", format!(" AS {}", ty.name())));
        let is_static = !routine.recursive && self.chance(50);
        let head = format!("{word} {}{result} ({list}){}\n", routine.name, if is_static { " STATIC" } else { "" });
        let locals: Vec<_> = (0..self.count(0, 1, 2)).map(|_| self.local(is_method, is_static)).collect();
        let subroutines = if self.chance(30) { self.subroutines() } else { "".into() };
        let body = self.routine_body(&routine);
        let counters = std::mem::replace(&mut self.counter_definitions, outer.1);
        self.scope = outer.0;
        routine.cost = self.cost * if routine.recursive { 15 } else { 1 };
        self.routines.push(routine);
        source![head, counters, locals, body, format!("EXIT {word}\n"), subroutines, format!("END {word}\n")]
            .of_kind(Kind::Statement)
    }

    /// A local that is not STATIC is undefined until it is set.
    fn local(&mut self, in_method: bool, is_static: bool) -> Source {
        let ty = if in_method { self.integer_type() } else { self.any_type() };
        let mut variable = Variable::scalar(self.name("v"), ty);
        let start = if ty <= Type::Long && self.chance(15) {
            variable.sizes = vec![4];
            source![format!("MEMSET @{}, {}, ", variable.name, variable.bytes()), self.expression(Type::Byte, 1)]
        } else {
            source![format!("{} = ", variable.name), self.expression(ty, 2)]
        };
        let start = if is_static && self.chance(40) { "".into() } else { start };
        source![self.define(variable, ""), start, "\n"]
    }

    fn routine_body(&mut self, routine: &Routine) -> Source {
        if routine.result.is_none() || self.chance(30) {
            self.scope.ways_out.push("EXIT SUB".to_owned());
        }
        let mut parts = vec![self.block(1 + u8::from(self.features.large))];
        for _ in 0..if routine.recursive { self.random.u8(1..3) } else { 0 } {
            let call = self.call(routine, "depth - 1".into(), 1);
            let call = match routine.result {
                Some(ty) if ty <= Type::Long => {
                    source![self.target(ty), " = ", self.expression(ty, 1), self.pick(&[" + ", " XOR "]), call]
                }
                Some(ty) => source![self.target(ty), " = ", call],
                None => source!["CALL ", call],
            };
            parts.extend([line(source!["IF depth > 0 THEN ", call]), self.statement(1)]);
        }
        if let Some(ty) = routine.result {
            let verb = if self.chance(75) { "RETURN ".to_owned() } else { format!("{} = ", routine.name) };
            parts.push(line(source![verb, self.expression(ty, 3)]));
        }
        parts.into()
    }

    /// GOSUB targets. Each may call those made before it, and may fall into the one that follows it in the text.
    fn subroutines(&mut self) -> Source {
        let mut parts = Vec::new();
        let (spent, ways_out) = (self.cost, std::mem::replace(&mut self.scope.ways_out, vec!["RETURN".to_owned()]));
        for _ in 0..if self.features.jumps { self.count(0, 1, 2) } else { 0 } {
            let (label, body) = (self.name("s"), self.block(1 + u8::from(self.features.large)));
            let end = if !parts.is_empty() && self.chance(30) { "" } else { "RETURN\n" };
            parts.insert(0, source![format!("{label}:\n"), body, end]);
            self.scope.subroutines.push((label, self.cost - spent));
        }
        (self.cost, self.scope.ways_out) = (spent, ways_out);
        parts.into()
    }

    /// The main program has phases. An error handler goes on with the next.
    fn main(&mut self) -> Source {
        let mut parts = Vec::new();
        if self.features.random {
            parts.push(line(format!("RANDOMIZE {}", self.random.u32(1..1_000_000))));
        }
        // The optimiser cannot know what a PEEK gives.
        for variable in
            self.scope.variables.clone().into_iter().filter(|each| each.sizes.is_empty() && each.ty < Type::String)
        {
            let unknown = if self.chance(70) { format!(" + PEEK({})", FREE_MEMORY.end - 1) } else { String::new() };
            let start =
                if variable.writable { self.literal(variable.ty) } else { self.random.u8(..8).to_string().into() };
            parts.push(line(source![format!("{} = ", variable.name), start, unknown]));
        }
        for array in self.scope.variables.clone().into_iter().filter(|each| each.name.starts_with('a')) {
            parts.push(self.for_each_element(&array, |this, element, ty| match ty {
                Type::String => source![element, " = ", this.expression(ty, 1)],
                _ => source!["mixed = mixed * 5 + 13849\n", element, " = mixed"],
            }));
        }
        let handles = self.features.errors && self.chance(75);
        if handles {
            parts.push("DIM phase AS BYTE\nON ERROR GOTO handler\n".into());
        }
        for phase in 1..=3 {
            if self.features.large || phase == 1 {
                parts.push(self.block(2 + u8::from(self.features.large)));
            } else if phase == 2 {
                parts.push(self.last_calls());
            }
            if handles {
                parts.push(format!("phase{phase}:\nphase = {phase}\n").into());
            }
        }
        if handles {
            parts.push("ON ERROR GOTO 0\nGOTO report\nhandler:\nPRINT \"{home}\"; ERR();\n".into());
            parts.push("ON phase GOTO phase1, phase2, phase3\nreport:\n".into());
        }
        source!["DIM mixed AS WORD\nDIM x AS INT, y AS BYTE, z AS BYTE\n", parts]
    }

    /// Calls the last routine and the last GOSUB target, which chance may have passed over.
    fn last_calls(&mut self) -> Source {
        let gosub = self.scope.subroutines.last().map(|(label, _)| line(format!("GOSUB {label}")));
        let call = self.routines.last().cloned().map(|routine| {
            let recursion = self.below(4, 0);
            let call = self.call(&routine, recursion, 1);
            line(source![routine.result.map_or("CALL ".into(), |ty| source![self.target(ty), " = "]), call])
        });
        gosub.into_iter().chain(call).collect::<Vec<_>>().into()
    }

    fn for_each_element(
        &mut self,
        array: &Variable,
        mut visit: impl FnMut(&mut Self, String, Type) -> Source,
    ) -> Source {
        let counters = &["x", "y", "z"][..array.sizes.len()];
        let loops =
            counters.iter().zip(&array.sizes).rev().map(|(name, size)| format!("FOR {name} = 0 TO {}\n", size - 1));
        let element =
            if counters.is_empty() { array.name.clone() } else { format!("{}({})", array.name, counters.join(", ")) };
        let body = match array.ty {
            Type::Record => FIELDS.map(|(field, ty)| line(visit(self, format!("{element}.{field}"), ty))).to_vec(),
            ty => vec![line(visit(self, element, ty))],
        };
        source![loops.collect::<String>(), body, "NEXT\n".repeat(counters.len())].of_kind(Kind::Statement)
    }

    /// Prints most variables, and a checksum of each array.
    fn report(&mut self) -> Source {
        let mut parts = Vec::new();
        for variable in self.scope.variables.clone() {
            if self.chance(10) {
                continue;
            }
            let summed = !variable.sizes.is_empty() && variable.ty != Type::Float && variable.ty != Type::String;
            parts.push(self.for_each_element(&variable, |_, element, ty| match ty {
                Type::Long if summed => format!("mixed = mixed * 3 + ({element} XOR SHR({element}, 8))").into(),
                _ if summed => format!("mixed = mixed * 3 + {element}").into(),
                _ => format!("PRINT \"{{home}}\"; {element};").into(),
            }));
            if summed {
                parts.push(line("PRINT \"{home}\"; mixed;"));
            }
        }
        parts.into()
    }
}
