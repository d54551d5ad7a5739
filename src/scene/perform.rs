//! Takes the path of a scene; runs its steps and says whether they hold, or rewrites what they expect.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use breadbin_emulator::{Limits, Picture, Stop};

use super::Dump;
use super::parse::{Scene, Step, Time, parse};
use crate::build::{CompileArgs, LevelArg};
use crate::host::console::{counted, grouped, harmless};
use crate::host::files::{self, Outputs};
use crate::render::image;
use crate::running::{DEFAULT_MAX_CYCLES, Ending, Game, Session};

const UPDATE_HINT: &str = "`breadbin test --update` writes it";

#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub update: bool,
    /// These win over the scene's own.
    pub compile: CompileArgs,
}

/// The programs that scenes have named, so that each is compiled once.
#[derive(Default)]
pub struct Games(Mutex<HashMap<(PathBuf, CompileArgs), Slot>>);

type Slot = Arc<OnceLock<Loaded>>;

/// The error is ready to print.
type Loaded = Result<Arc<Game>, String>;

impl Games {
    fn get(&self, path: &Path, compile: CompileArgs) -> Loaded {
        let slot = self.0.lock().expect("no scene panicked").entry((path.to_owned(), compile)).or_default().clone();
        slot.get_or_init(|| Game::open_quietly(path, compile).game.map(Arc::new)).clone()
    }
}

/// Gives whether any file was rewritten. The error is ready to print, and starts with `FILE:LINE`.
pub fn perform(path: &Path, mode: Mode, games: &Games) -> Result<bool, String> {
    let at = |line: usize, message: &str| harmless(&format!("{}:{line}: {message}", path.display()));
    let bytes = files::read(path).map_err(|failure| harmless(failure.message()))?;
    let (saved, ..) = encoding_rs::UTF_8.decode(&bytes);
    let text = saved.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
    let scene = parse(&text).map_err(|error| at(error.line, &error.item))?;

    let folder = path.parent().unwrap_or(Path::new(""));
    let own = scene.options.compile;
    let compile = CompileArgs { level: mode.compile.level.or(own.level), checked: mode.compile.checked || own.checked };
    let game = games
        .get(&folder.join(&scene.program.item), compile)
        .map_err(|drawn| format!("{}\n{}", at(scene.program.line, "the program cannot be run"), drawn.trim_end()))?;
    let mut machine = scene.options.machine.clone();
    for named in [&mut machine.drive, &mut machine.roms].into_iter().flatten() {
        *named = folder.join(&named);
    }
    let speed = |compile: CompileArgs| (compile.level.unwrap_or(LevelArg::Speed), compile.checked);
    let mut stage = Stage {
        path,
        scene: &scene,
        update: mode.update,
        bounds_apply: speed(compile) == speed(own),
        session: Session::start(&game, &machine).map_err(|failure| at(scene.program.line, failure.message()))?,
        paused: None,
        last_cycles: 0,
        pictures_seen: 0,
        new_dumps: Vec::new(),
        new_pictures: Vec::new(),
    };
    for step in &scene.steps {
        stage.step(&step.item).map_err(|message| {
            let fault = stage.paused.as_ref().and_then(|ending| ending.fault.as_ref());
            at(step.line, &message) + &fault.map_or_else(String::new, |fault| format!("\n{}", fault.draw().trim_end()))
        })?;
    }

    let changed = !stage.new_dumps.is_empty() || !stage.new_pictures.is_empty();
    let mut outputs = Outputs::sparing(&game.inputs);
    if !stage.new_dumps.is_empty() {
        outputs.add(path, rewrite(&text, &stage.new_dumps, if saved.contains("\r\n") { "\r\n" } else { "\n" }));
    }
    for (path, png) in stage.new_pictures {
        outputs.add(&path, png);
    }
    outputs.write().map_err(|failure| harmless(failure.message()))?;
    Ok(changed)
}

/// The scene with new dumps in place of these lines. Comments among the old ones stay.
fn rewrite(text: &str, dumps: &[(Range<usize>, Dump)], line_end: &str) -> String {
    let old: Vec<&str> = text.lines().collect();
    let (mut lines, mut next) = (Vec::new(), 0);
    for (extent, dump) in dumps {
        let comments = old[extent.clone()].iter().filter(|line| line.trim().starts_with('#'));
        lines.extend(old[next..extent.start].iter().chain(comments).map(ToString::to_string));
        lines.extend(dump.lines());
        next = extent.end;
    }
    lines.extend(old[next..].iter().map(ToString::to_string));
    lines.join(line_end) + line_end
}

/// A scene under way.
struct Stage<'a> {
    path: &'a Path,
    scene: &'a Scene<'a>,
    update: bool,
    /// A bound on cycles is for the scene's own level of optimisation.
    bounds_apply: bool,
    session: Session<'a>,
    /// Where the machine stands, unless it has yet to start or to take some keys.
    paused: Option<Ending>,
    last_cycles: u64,
    pictures_seen: usize,
    new_dumps: Vec<(Range<usize>, Dump)>,
    new_pictures: Vec<(PathBuf, Vec<u8>)>,
}

impl Stage<'_> {
    fn step(&mut self, step: &Step) -> Result<(), String> {
        match step {
            Step::Keys(keys) => {
                self.session.machine.type_keys(&keys.0);
                self.paused = None;
            }
            Step::Restore => {
                self.session.machine.press_restore();
                self.paused = None;
            }
            Step::Hold(controls, time) => {
                self.session.hold(controls);
                self.wait(*time)?;
                self.session.hold(&[]);
            }
            Step::CyclesAtMost(bound) => {
                self.settle()?;
                if self.bounds_apply && self.last_cycles > *bound {
                    let (taken, bound) = (grouped(self.last_cycles), grouped(*bound));
                    return Err(format!("the step before took {taken} cycles, and may take {bound}"));
                }
            }
            Step::Screen(lines, extent) => self.screen(lines, extent)?,
            Step::Picture(name) => self.picture(name.as_deref())?,
        }
        Ok(())
    }

    fn max_cycles(&self) -> u64 {
        self.scene.options.max_cycles.unwrap_or(DEFAULT_MAX_CYCLES)
    }

    /// A run-time error prints its number and ends the program, which a scene may well expect.
    fn run(&mut self, limits: Limits) -> Result<Stop, String> {
        let before = self.session.machine.cycles();
        let ending = self.paused.insert(self.session.run(limits));
        self.last_cycles = self.session.machine.cycles() - before;
        match ending.stop {
            Stop::End | Stop::Exit(0) | Stop::Idle | Stop::Limit => Ok(ending.stop),
            Stop::Exit(status) => Err(format!("the program exited with status {status}")),
            _ => Err("the program went wrong".to_string()),
        }
    }

    fn wait(&mut self, time: Time) -> Result<(), String> {
        match time {
            Time::Frames(frames) => self.run(Limits { frames: Some(frames), ..Limits::default() }).map(drop),
            Time::Marks(wanted) => {
                let before = self.session.machine.marks().len();
                let (cycles, marks) = (Some(self.max_cycles()), Some(wanted as usize));
                let stop = self.run(Limits { cycles, marks, ..Limits::default() })?;
                let made = (self.session.machine.marks().len() - before) as u64;
                let (made, wanted) = if made < wanted { (made, counted(wanted, "mark")) } else { return Ok(()) };
                Err(match stop {
                    Stop::Limit => {
                        format!("the program made {made} of {wanted} in {} cycles", grouped(self.max_cycles()))
                    }
                    _ => format!("the program ended after {made} of {wanted}"),
                })
            }
        }
    }

    /// Runs until the program ends or waits, unless `hold` or `wait` has just chosen the moment.
    fn settle(&mut self) -> Result<Stop, String> {
        if let Some(ending) = &self.paused {
            return Ok(ending.stop);
        }
        let (cycles, idle) = (Some(self.max_cycles()), !self.scene.options.no_idle);
        match self.run(Limits { cycles, idle, ..Limits::default() })? {
            Stop::Limit => Err(format!(
                "the program neither ended nor asked for a key in {} cycles; put `wait 50 frames` before this step",
                grouped(self.max_cycles())
            )),
            stop => Ok(stop),
        }
    }

    fn screen(&mut self, lines: &[&str], extent: &Range<usize>) -> Result<(), String> {
        let stop = self.settle()?;
        let found = Dump::new(&self.session.machine.snapshot(), stop);
        match Dump::parse(lines) {
            Ok(expected) if expected == found => {}
            _ if self.update => self.new_dumps.push((extent.clone(), found)),
            Ok(expected) => return Err(found.explain(&expected)),
            Err(cause) => return Err(format!("{cause}; {UPDATE_HINT}")),
        }
        Ok(())
    }

    fn picture(&mut self, name: Option<&Path>) -> Result<(), String> {
        self.settle()?;
        self.pictures_seen += 1;
        let path = picture_path(self.path, name, self.pictures_seen);
        let found = self.session.machine.picture();
        let found_path = path.with_extension("found.png");
        let expected = files::read(&path).map_err(|failure| failure.message().to_string());
        let expected = expected.and_then(|file| {
            image::from_png(&file)
                .map_err(|cause| format!("{} is not a picture of the screen: {cause}", path.display()))
        });
        match expected {
            Ok(expected) if expected == found => {}
            _ if self.update => self.new_pictures.push((path, image::png(&found))),
            Ok(expected) => return Err(explain_picture(&expected, &found, &path, &found_path)),
            Err(cause) => return Err(format!("{cause}; {UPDATE_HINT}")),
        }
        // What an earlier failure left is out of date now, and usually there is none.
        let _ = std::fs::remove_file(found_path);
        Ok(())
    }
}

/// The PNG of a scene's `picture` step, the first of which is number 1.
pub fn picture_path(scene: &Path, name: Option<&Path>, number: usize) -> PathBuf {
    let folder = scene.parent().unwrap_or(Path::new(""));
    match name {
        Some(name) if files::has_extension(name, "png") => folder.join(name),
        Some(name) => folder.join(name).with_added_extension("png"),
        None => folder.join(format!("{}-{number}.png", scene.file_stem().unwrap_or_default().display())),
    }
}

fn explain_picture(expected: &Picture, found: &Picture, path: &Path, found_path: &Path) -> String {
    let count = expected.pixels.iter().zip(&found.pixels).filter(|(expected, found)| expected != found).count();
    let (columns, rows) = image::changed_area(expected, found);
    let mut outputs = Outputs::sparing(&[]);
    outputs.add(found_path, image::png(found));
    let saved = match outputs.write() {
        Ok(()) => format!("what was found is in {}", found_path.display()),
        Err(failure) => failure.message().to_string(),
    };
    format!(
        "the picture differs from {} in {}, within x {} to {} and y {} to {}\n  {saved}",
        path.display(),
        counted(count as u64, "pixel"),
        columns.start,
        columns.end - 1,
        rows.start,
        rows.end - 1
    )
}
