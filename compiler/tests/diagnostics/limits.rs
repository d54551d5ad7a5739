//! Past a limit there is one clear error, and no input panics or overflows the stack of an ordinary thread.

use crate::{Files, draw};

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

fn assert_one_error(source: String, message: &str) {
    assert_eq!(Files::main(source).messages(), [message]);
}

#[test]
fn programs_at_the_limits_are_accepted() {
    for source in [
        format!("x = 1 : PRINT {}", nested("ABS(", "x", ")", 64)),
        format!("x = 1 : x = x{}", " + x".repeat(500)),
        format!("x = 1000 : DIM b AS BYTE = 1 AND (x{})", " * x".repeat(499)),
        nested("IF 1 THEN\n", "", "END IF\n", 200),
        format!("x = 1\nIF x THEN\n{}END IF", "ELSEIF x THEN\n".repeat(3000)),
        format!("DATA AS BYTE 0{}", ", 1 + 1".repeat(3000)),
    ] {
        assert_eq!(Files::main(source).messages(), [""; 0]);
    }
}

#[test]
fn deep_or_long_text_is_refused() {
    assert_one_error(format!("PRINT {}", nested("(", "1", ")", 20_000)), "this expression nests more than 64 deep");
    assert_one_error(format!("PRINT {}1", "NOT ".repeat(20_000)), "this expression nests more than 64 deep");
    assert_one_error(format!("PRINT 1{}", "+1".repeat(20_000)), "this expression has more than 500 operators");
    assert_one_error(nested("DO\n", "", "LOOP\n", 2000), "blocks nest more than 200 deep");
    assert_one_error("IF 1 THEN ".repeat(2000) + "END", "blocks nest more than 200 deep");
    assert_one_error(format!("PRINT \"{}\"", "a".repeat(256)), "this string has 256 characters, past the limit of 255");
    assert_one_error(" ".repeat(5 << 20), "\"main.bas\" takes the program past 4 MiB of source");
    let overloads = (0..=64).map(|count| format!("TYPE t{count}\nEND TYPE\nSUB f (a AS t{count}) OVERLOAD\nEND SUB\n"));
    assert_one_error(overloads.collect(), "`f` has more than 64 overloads");
}

#[test]
fn types_and_routines_cannot_nest_without_end() {
    let messages = Files::main("TYPE t\nSUB f ()\n".repeat(500)).messages();
    assert_eq!(messages.len(), 101);
}

#[test]
fn includes_are_bounded() {
    let chain = |files: usize, copies: usize| {
        let include = |number: usize| format!("INCLUDE \"{number}.bas\"\n").repeat(copies);
        let all = (0..files)
            .fold(Files::main(include(0)), |all, number| all.with(&format!("{number}.bas"), include(number + 1)));
        all.with(&format!("{files}.bas"), "").messages()
    };
    assert_eq!(chain(31, 1), [""; 0]);
    assert_eq!(chain(40, 1), ["INCLUDEs nest more than 32 deep"]);
    assert_eq!(chain(30, 2), ["the program has more than 1000 INCLUDEs"]);
    let binary = Files::main("INCBIN \"big\"").with("big", vec![0; 70_000]);
    assert_eq!(binary.messages(), ["\"big\" has 70000 bytes, more than there is memory for"]);
}

#[test]
fn errors_past_the_hundredth_are_only_counted() {
    let messages = Files::main((0..250).map(|number| format!("PRINT n{number}\n")).collect::<String>()).messages();
    assert_eq!((messages.len(), messages[100].as_str()), (101, "150 more errors not shown"));
}

/// Splices the words and lines of the diagnostic cases at random. `FUZZ_ROUNDS` asks for a longer run.
#[test]
fn mangled_programs_never_panic() {
    const SEEDS: [&str; 6] = [
        include_str!("cases/syntax.txt"),
        include_str!("cases/blocks.txt"),
        include_str!("cases/definitions.txt"),
        include_str!("cases/values.txt"),
        include_str!("cases/warnings.txt"),
        include_str!("cases/portable.txt"),
    ];
    let lines: Vec<&str> =
        SEEDS.iter().flat_map(|seed| seed.lines()).filter_map(|line| line.split(" ' <- ").next()).collect();
    let pieces = |line: &'static str| line.split_inclusive([' ', '(', ')', ',', '"']);
    let words: Vec<&str> =
        lines.iter().flat_map(|line| pieces(line)).chain(["\n", ":", "_\n", "é", "-", "8388607", "0"]).collect();
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut source = String::new();
        for _ in 0..3 {
            for line in lines.iter().skip(random.usize(..lines.len())).take(random.usize(1..12)) {
                for word in pieces(line) {
                    match random.u8(..30) {
                        0 => {}
                        1 | 2 => source += words[random.usize(..words.len())],
                        _ => source += word,
                    }
                }
                source.push('\n');
            }
        }
        let outcome = std::panic::catch_unwind(|| draw(&Files::main(&source).analyse()));
        assert!(outcome.is_ok(), "seed {seed}:\n{source}");
    }
}
