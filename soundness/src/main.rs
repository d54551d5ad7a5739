//! Random programs: the IR interpreter and the compiled code at every level must agree on what each does.
//!
//! Takes a range of seeds, such as `0..1000`, or one seed to print its program. A program that fails is shrunk and
//! printed. Once its fault is mended it goes in `kept/`, with what it prints on its first line.

mod expression;
mod oracle;
mod program;
mod source;
mod statement;

use std::ops::Range;
use std::process::ExitCode;
use std::time::Instant;

use oracle::{Way, disagreement, expected, passes_checks, ways};
use program::{generate, is_large};

/// Shrinking is slow, and later failures tend to have the same cause.
const MOST_FAILURES: usize = 6;
const SEEDS_BETWEEN_REPORTS: u64 = 1000;

fn main() -> ExitCode {
    let argument = std::env::args().nth(1).unwrap_or_default();
    let numbers: Result<Vec<u64>, _> = argument.split("..").map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[seed]) => print!("{}", generate(seed)),
        Ok(&[first, end]) => {
            // A pass that fails its verifier panics with the whole IR, and shrinking would repeat that many times.
            let report_panic = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                if panic.location().is_some_and(|location| location.file().starts_with("soundness")) {
                    report_panic(panic);
                }
            }));
            return ExitCode::from(u8::from(failures(first..end) > 0));
        }
        _ => {
            eprintln!("give a range of seeds to test, such as 0..1000, or one seed to print its program");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn failures(seeds: Range<u64>) -> usize {
    let (started, mut count, mut failed) = (Instant::now(), 0, 0);
    for seed in seeds.clone() {
        count += 1;
        failed += usize::from(fails(seed));
        if count % SEEDS_BETWEEN_REPORTS == 0 || seed + 1 == seeds.end || failed == MOST_FAILURES {
            println!(
                "{count} programs, {failed} failed, {:.1} a second",
                count as f64 / started.elapsed().as_secs_f64()
            );
        }
        if failed == MOST_FAILURES {
            break;
        }
    }
    failed
}

/// The way of running that goes wrong, if it is not the interpreter on the lowered IR, and how.
fn first_fault(source: &str, ways: &[Way]) -> Option<(Option<Way>, String)> {
    let meaning = match expected(source) {
        Ok(meaning) => meaning,
        Err(fault) => return Some((None, fault)),
    };
    let fault_in = |way: Way| Some((Some(way), disagreement(source, &meaning, way)?));
    let found = ways.iter().copied().find_map(fault_in)?;
    match found.0 {
        Some(Way::Compiled(level)) => fault_in(Way::Interpreted(level)).or(Some(found)),
        _ => Some(found),
    }
}

/// Prints what goes wrong with a seed, and the smallest program that still shows it.
fn fails(seed: u64) -> bool {
    let program = generate(seed);
    let source = program.to_string();

    let Some((way, fault)) = first_fault(&source, ways(is_large(seed))) else { return false };
    println!("seed {seed} fails, {way:?}: {fault}");
    let fault_of = |source: &str| match way {
        Some(way) => disagreement(source, &expected(source).ok()?, way),
        None => expected(source).err(),
    };
    // A smaller program must fail in the same manner, and must not get there by leaving an array.
    let manner = fault.split(':').take(1 + usize::from(way.is_none())).collect::<Vec<_>>().join(":");
    let stays_inside = passes_checks(&source);
    let still_fails = |source: &str| {
        fault_of(source).is_some_and(|fault| fault.starts_with(&manner)) && (!stays_inside || passes_checks(source))
    };
    let smallest = program.shrink(still_fails).to_string();
    println!("shrunk: {}\n{smallest}", fault_of(&smallest).unwrap_or(fault));
    true
}

#[test]
fn random_programs_do_the_same_every_way() {
    assert_eq!(failures(0..40), 0);
}

#[test]
fn programs_that_once_failed_print_what_they_should() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("kept");
    for entry in folder.read_dir().expect("the folder of kept programs") {
        let path = entry.expect("a kept program").path();
        let source = std::fs::read_to_string(&path).expect("a kept program");
        let meaning = expected(&source).unwrap_or_else(|fault| panic!("{}: {fault}", path.display()));
        let recorded = source.lines().next().and_then(|line| line.strip_prefix("' prints:"));
        assert_eq!(Some(meaning.text().trim()), recorded.map(str::trim), "{}", path.display());
        for &way in ways(true) {
            assert_eq!(disagreement(&source, &meaning, way), None, "{}, {way:?}", path.display());
        }
    }
}
