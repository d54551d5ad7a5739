//! Takes the text of a scene; gives its program, its options and its steps.

use std::ops::Range;
use std::path::PathBuf;

use clap::Parser;

use super::Dump;
use crate::build::CompileArgs;
use crate::running::{Control, Keys, LARGEST_COUNT, MachineArgs};

pub struct Scene<'a> {
    pub program: Numbered<PathBuf>,
    pub options: SceneOptions,
    pub steps: Vec<Numbered<Step<'a>>>,
}

/// Something from a line of the scene, counted from 1.
pub struct Numbered<T> {
    pub line: usize,
    pub item: T,
}

/// What may follow `options`.
#[derive(Parser, Default)]
#[command(no_binary_name = true, disable_help_flag = true)]
pub struct SceneOptions {
    #[command(flatten)]
    pub machine: MachineArgs,
    #[command(flatten)]
    pub compile: CompileArgs,
    #[arg(long, value_parser = clap::value_parser!(u64).range(..=LARGEST_COUNT))]
    pub max_cycles: Option<u64>,
    #[arg(long)]
    pub no_idle: bool,
}

pub enum Step<'a> {
    Keys(Keys),
    /// `wait` holds nothing.
    Hold(Vec<Control>, Time),
    Restore,
    CyclesAtMost(u64),
    /// The dump's lines, and the indices of the scene's lines that they take up.
    Screen(Vec<&'a str>, Range<usize>),
    Picture(Option<PathBuf>),
}

#[derive(Clone, Copy)]
pub enum Time {
    Frames(u64),
    Marks(u64),
}

pub fn parse(text: &str) -> Result<Scene<'_>, Numbered<String>> {
    let (mut program, mut options, mut steps) = (None, None, Vec::new());
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        let fail = |message: &str| Numbered { line, item: message.to_string() };
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        if Dump::owns(text) {
            let Some(Numbered { item: Step::Screen(dump, extent), .. }) = steps.last_mut() else {
                return Err(fail("this looks like part of a dump, but it is not under a `screen`"));
            };
            dump.push(text);
            extent.end = line;
            continue;
        }
        let (verb, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (verb, rest) = (verb.to_ascii_lowercase(), rest.trim_start());
        match verb.as_str() {
            "program" if program.is_some() => return Err(fail("a scene has one `program`; start another scene")),
            "program" if rest.is_empty() => return Err(fail("`program` needs a file, as in `program game.bas`")),
            "program" => program = Some(Numbered { line, item: path(rest) }),
            "options" if options.is_some() || !steps.is_empty() => {
                return Err(fail("a scene has one `options` line, before its first step"));
            }
            "options" => options = Some(parse_options(rest).map_err(|message| fail(&message))?),
            _ => steps.push(Numbered { line, item: step(&verb, rest, line).map_err(|message| fail(&message))? }),
        }
    }
    let fail = |message: &str| Numbered { line: 1, item: message.to_string() };
    let program = program.ok_or_else(|| fail("the scene names no program; start it with `program game.bas`"))?;
    if !steps.iter().any(|step| matches!(step.item, Step::Screen(..) | Step::Picture(_) | Step::CyclesAtMost(_))) {
        return Err(fail("the scene checks nothing; add a `screen`, `picture` or `cycles` step"));
    }
    Ok(Scene { program, options: options.unwrap_or_default(), steps })
}

fn step<'a>(verb: &str, rest: &str, line: usize) -> Result<Step<'a>, String> {
    let lower_case = rest.to_lowercase();
    let words: Vec<&str> = lower_case.split_whitespace().collect();
    Ok(match (verb, words.as_slice()) {
        ("keys", []) => return Err("`keys` needs something to type; a space is `{space}`".to_string()),
        ("keys", _) => Step::Keys(rest.parse()?),
        ("hold", [controls @ .., "for", count, unit]) if !controls.is_empty() => {
            Step::Hold(controls.iter().map(|name| name.parse()).collect::<Result<_, _>>()?, time(count, unit)?)
        }
        ("hold", _) => return Err("write it as `hold up fire for 10 frames`".to_string()),
        ("wait", [count, unit] | ["for", count, unit]) => Step::Hold(Vec::new(), time(count, unit)?),
        ("wait", _) => return Err("write it as `wait 10 frames` or `wait 3 marks`".to_string()),
        ("cycles", ["at", "most", count]) => Step::CyclesAtMost(number(count)?),
        ("cycles", _) => return Err("write it as `cycles at most 20000`".to_string()),
        ("restore", []) => Step::Restore,
        ("screen", []) => Step::Screen(Vec::new(), line..line),
        ("screen" | "restore", _) => return Err(format!("`{verb}` stands alone on its line")),
        ("picture", _) => Step::Picture((!rest.is_empty()).then(|| path(rest))),
        _ => {
            let verb: String = verb.chars().take(30).collect();
            return Err(format!(
                "no step is named `{verb}`; there are program, options, keys, hold, wait, restore, screen, picture and cycles"
            ));
        }
    })
}

fn time(count: &str, unit: &str) -> Result<Time, String> {
    match (number(count)?, unit) {
        (0, _) => Err("the count must be at least 1".to_string()),
        (count, "frame" | "frames") => Ok(Time::Frames(count)),
        (count, "mark" | "marks") => Ok(Time::Marks(count)),
        _ => Err(format!("time is counted in `frames` or `marks`, not `{unit}`")),
    }
}

fn number(text: &str) -> Result<u64, String> {
    let number = text.replace([',', '_'], "").parse().ok().filter(|&number| number <= LARGEST_COUNT);
    number.ok_or_else(|| format!("`{text}` is not a whole number from 0 to {LARGEST_COUNT}"))
}

/// The rest of the line, which needs no quotes around its spaces, and may have Windows' separators.
fn path(text: &str) -> PathBuf {
    text.trim_matches('"').replace('\\', "/").into()
}

fn parse_options(text: &str) -> Result<SceneOptions, String> {
    let words = shlex::split(text).ok_or("a quote is not closed")?;
    SceneOptions::try_parse_from(words).map_err(|error| {
        let error = error.to_string();
        let cause = error.lines().next().unwrap_or_default().trim_start_matches("error: ");
        format!(
            "{cause}; a scene takes --jiffies, --quiet-cpu, --roms, --drive, --max-cycles, --no-idle, --checked and -O"
        )
    })
}
