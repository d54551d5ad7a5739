//! The statements that reach memory, the screen, the chips and files. The checker counts their arguments.

use chumsky::prelude::*;

use super::expression::Terms;
use super::{Forms, Rule, either, list, phrase_of, symbol, whole_of, words};
use crate::ast::{Expression, Part, PrintItem, StatementKind};
use crate::token::range_of;
use crate::{Command, InterruptSource, SpriteCommand, VideoMode, VoiceCommand, Waveform};

/// The statements that are a word and a list of values.
const PLAIN: &[(&str, Command)] = &[
    ("POKE address, value", Command::Poke),
    ("DOKE address, value", Command::Doke),
    ("MEMSET address, length, value", Command::Memset),
    ("MEMCPY from, to, length", Command::Memcpy),
    ("MEMSHIFT from, to, length", Command::Memshift),
    ("WAIT address, mask, flip", Command::Wait),
    ("RANDOMIZE seed", Command::Randomize),
    ("ERROR code", Command::Error),
    ("LOCATE x, y", Command::Locate),
    ("CHARAT x, y, code, colour", Command::Charat),
    ("TEXTAT x, y, text, colour", Command::Textat),
    ("SCREEN number", Command::Screen),
    ("BORDER colour", Command::Border),
    ("HSCROLL pixels", Command::Hscroll),
    ("VSCROLL pixels", Command::Vscroll),
    ("VOLUME level", Command::Volume),
    ("OPEN file, device, channel, name$", Command::Open),
    ("CLOSE file", Command::Close),
    ("LOAD name$, device, address", Command::Load),
    ("SAVE name$, device, first, last", Command::Save),
];

pub(super) fn add_forms<'t>(forms: &mut Forms<'t>, terms: &Terms<'t>) {
    let plain = |command| single(terms.expressions().map(move |arguments| (command, arguments)).boxed());
    for &(usage, command) in PLAIN {
        forms.add(usage, plain(command));
    }
    let sys = terms.expressions().then(words("FAST").or_not());
    forms.add(
        "SYS address FAST",
        single(sys.map(|(arguments, fast)| (Command::Sys { fast: fast.is_some() }, arguments)).boxed()),
    );
    let with_place = words("ROM").or(words("RAM")).ignore_then(plain(Command::Charset)).boxed();
    forms.add("CHARSET number", whole_of([with_place, plain(Command::Charset)]));
    forms.add("BACKGROUND colour", whole_of([interrupt(InterruptSource::Background), plain(Command::Background)]));
    forms.add("RASTER INTERRUPT ON", interrupt(InterruptSource::Raster));
    forms.add("TIMER INTERRUPT ON", interrupt(InterruptSource::Timer));
    forms.add("SYSTEM INTERRUPT ON", interrupt(InterruptSource::System));
    forms.add("SOUND CLEAR", single(bare(&[("CLEAR", Command::SoundClear)])));
    forms.add("VMODE TEXT MULTI ROWS 25 COLS 40", video_mode(terms));
    forms.add("SPRITE number ON AT x, y SHAPE shape COLOR colour", sprite(terms));
    forms.add("VOICE number TONE pitch WAVE SAW ADSR a, d, s, r ON", voice(terms));
    forms.add("FILTER CUTOFF frequency RESONANCE level LOW PASS", filter(terms));
    add_streams(forms, terms);
}

type Phrase<'t, C> = Rule<'t, (C, Vec<Expression>)>;

fn bare<'t, C: Clone + 't>(table: &[(&'static str, C)]) -> Phrase<'t, C> {
    phrase_of(table).map(|command| (command, Vec::new())).boxed()
}

fn with_values<'t, C: Clone + 't>(terms: &Terms<'t>, table: &[(&'static str, C)]) -> Phrase<'t, C> {
    phrase_of(table).then(terms.expressions()).boxed()
}

fn part<'t, C: 't>(phrase: Phrase<'t, C>) -> Rule<'t, Part<C>> {
    phrase.map_with(|(command, arguments), extra| Part { command, arguments, range: range_of(extra.span()) }).boxed()
}

fn parts<'t, C: 't>(phrases: [Phrase<'t, C>; 2]) -> Rule<'t, Vec<Part<C>>> {
    part(either(phrases)).repeated().at_least(1).collect().boxed()
}

fn single<'t>(phrase: Phrase<'t, Command>) -> Rule<'t, StatementKind> {
    part(phrase).map(|part| StatementKind::Commands(vec![part])).boxed()
}

fn interrupt<'t>(source: InterruptSource) -> Rule<'t, StatementKind> {
    let switch = |enabled| Command::Interrupt { source, enabled };
    single(bare(&[("INTERRUPT ON", switch(true)), ("INTERRUPT OFF", switch(false))]))
}

fn video_mode<'t>(terms: &Terms<'t>) -> Rule<'t, StatementKind> {
    let modes = bare(&[
        ("TEXT", Command::VideoMode(VideoMode::Text)),
        ("BITMAP", Command::VideoMode(VideoMode::Bitmap)),
        ("EXT", Command::VideoMode(VideoMode::Extended)),
        ("MULTI", Command::VideoMulticolor(true)),
        ("HIRES", Command::VideoMulticolor(false)),
    ]);
    let sizes = with_values(terms, &[("ROWS", Command::VideoRows), ("COLS", Command::VideoColumns)]);
    parts([modes, sizes]).map(StatementKind::Commands).boxed()
}

fn sprite<'t>(terms: &Terms<'t>) -> Rule<'t, StatementKind> {
    use SpriteCommand::{At, Color, Enable, Multicolor, Shape, Size, UnderBackground};
    let switches = bare(&[
        ("ON BACKGROUND", UnderBackground(false)),
        ("UNDER BACKGROUND", UnderBackground(true)),
        ("ON", Enable(true)),
        ("OFF", Enable(false)),
        ("MULTI", Multicolor(true)),
        ("HIRES", Multicolor(false)),
    ]);
    let settings = with_values(terms, &[("AT", At), ("COLOR", Color), ("XYSIZE", Size), ("SHAPE", Shape)]);
    let numbered = terms.expression().then(parts([switches, settings]));
    whole_of([
        interrupt(InterruptSource::Sprite),
        single(bare(&[("CLEAR HIT", Command::SpriteClearHit)])),
        single(with_values(terms, &[("MULTICOLOR", Command::SpriteSharedColors)])),
        numbered.map(|(number, parts)| StatementKind::Sprite(number, parts)).boxed(),
    ])
}

fn voice<'t>(terms: &Terms<'t>) -> Rule<'t, StatementKind> {
    use Command::Voice;
    use VoiceCommand::{Adsr, Filter, Gate, Pulse, Tone, Wave};
    let switches = bare(&[
        ("ON", Voice(Gate(true))),
        ("OFF", Voice(Gate(false))),
        ("WAVE TRI", Voice(Wave(Waveform::Triangle))),
        ("WAVE SAW", Voice(Wave(Waveform::Saw))),
        ("WAVE PULSE", Voice(Wave(Waveform::Pulse))),
        ("WAVE NOISE", Voice(Wave(Waveform::Noise))),
        ("FILTER ON", Voice(Filter(true))),
        ("FILTER OFF", Voice(Filter(false))),
    ]);
    let settings = with_values(terms, &[("TONE", Voice(Tone)), ("PULSE", Voice(Pulse)), ("ADSR", Voice(Adsr))]);
    terms
        .expression()
        .then(parts([switches, settings]))
        .map(|(voice, parts)| StatementKind::Voice(voice, parts))
        .boxed()
}

fn filter<'t>(terms: &Terms<'t>) -> Rule<'t, StatementKind> {
    let pass = |low, band, high| Command::FilterPasses { low, band, high };
    let passes = bare(&[
        ("LOW PASS", pass(true, false, false)),
        ("BAND PASS", pass(false, true, false)),
        ("HIGH PASS", pass(false, false, true)),
    ]);
    let settings = with_values(terms, &[("CUTOFF", Command::FilterCutoff), ("RESONANCE", Command::FilterResonance)]);
    parts([passes, settings]).map(StatementKind::Commands).boxed()
}

/// PRINT, INPUT and GET, with or without a file, and READ and WRITE.
fn add_streams<'t>(forms: &mut Forms<'t>, terms: &Terms<'t>) {
    let number = symbol("#").ignore_then(terms.expression()).boxed();
    let file = number.clone().then_ignore(symbol(",")).boxed();

    let separator = symbol(";").to(PrintItem::Semicolon).or(symbol(",").to(PrintItem::Comma)).boxed();
    let value = terms.expression().map(PrintItem::Value).then_ignore(separator.clone().ignored().or(end()).rewind());
    let items = value.or(separator).repeated().collect::<Vec<_>>();
    let print = number.then_ignore(symbol(",").or(end())).or_not().then(items);
    forms.add("PRINT value; value", print.map(|(file, items)| StatementKind::Print(file, items)).boxed());

    let input = |prompt: Rule<'t, Option<Expression>>| {
        let whole = prompt.then(terms.path()).then(symbol(";").or_not());
        whole.map(|((prompt, target), last)| StatementKind::Input { prompt, target, newline: last.is_none() }).boxed()
    };
    let places = file.clone().then(list(terms.path())).boxed();
    let inputs = [
        places.clone().map(|(file, places)| StatementKind::InputFile(file, places)).boxed(),
        input(terms.expression().then_ignore(symbol(";")).map(Some).boxed()),
        input(empty().to(None).boxed()),
    ];
    forms.add("INPUT \"prompt\"; name$", whole_of(inputs));
    let get = file.clone().or_not().then(terms.path());
    forms.add("GET variable", get.map(|(file, place)| StatementKind::Get(file, place)).boxed());
    forms.add("READ #file, variable", places.map(|(file, places)| StatementKind::ReadFile(file, places)).boxed());
    let write = file.then(terms.expressions());
    forms.add("WRITE #file, value", write.map(|(file, values)| StatementKind::WriteFile(file, values)).boxed());
}
