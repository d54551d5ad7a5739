//! Random programs: the IR interpreter and the compiled code at every level must agree on what each does.
//!
//! `SEEDS=1000..2000 cargo test --release --test generated -- --nocapture random` runs any range of seeds. A program
//! that fails is shrunk and printed. Once its fault is mended it goes in `kept/`, with what it prints on its first line.

mod expression;
mod oracle;
mod program;
mod source;
mod statement;

use std::ops::Range;
use std::time::Instant;

use oracle::{WAYS, Way, disagreement, expected, passes_checks};
use program::generate;

const QUICK_SEEDS: Range<u64> = 0..8;
/// Shrinking is slow, and later failures tend to have the same cause.
const MOST_FAILURES: usize = 6;

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return QUICK_SEEDS };
    let range = text.split_once("..").and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
    range.expect("SEEDS is a range such as 0..1000")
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
    // The last way, the checked build, differs little from the others.
    let ways = &WAYS[..WAYS.len() - usize::from(!seed.is_multiple_of(8))];
    let Some((way, fault)) = first_fault(&source, ways) else { return false };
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
    // A pass that fails its verifier panics with the whole IR, and shrinking would repeat that many times.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if panic.location().is_some_and(|location| location.file().starts_with("tests")) {
            report_panic(panic);
        }
    }));
    let (started, mut count) = (Instant::now(), 0);
    let failed = seeds().inspect(|_| count += 1).filter(|&seed| fails(seed)).take(MOST_FAILURES).count();
    println!("{count} programs, {:.1} a second", f64::from(count) / started.elapsed().as_secs_f64());
    assert_eq!(failed, 0, "some programs failed");
}

#[test]
fn programs_that_once_failed_print_what_they_should() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/generated/kept");
    for entry in folder.read_dir().expect("the folder of kept programs") {
        let path = entry.expect("a kept program").path();
        let source = std::fs::read_to_string(&path).expect("a kept program");
        let meaning = expected(&source).unwrap_or_else(|fault| panic!("{}: {fault}", path.display()));
        let recorded = source.lines().next().and_then(|line| line.strip_prefix("' prints:"));
        assert_eq!(Some(meaning.text().trim()), recorded.map(str::trim), "{}", path.display());
        for way in WAYS {
            assert_eq!(disagreement(&source, &meaning, way), None, "{}, {way:?}", path.display());
        }
    }
}
