//! The statements that only take values: memory, screen, video, sound, interrupts and whole files.
//!
//! Each variant lists its arguments as the typed tree holds them: in source order, converted to the types
//! named, and without the ones in square brackets when the source leaves them out. A statement that chains
//! several parts, such as `VMODE TEXT MULTI`, becomes one command for each part.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    /// address WORD, value BYTE. The value is evaluated first.
    Poke,
    /// address WORD, value WORD. The value is evaluated first.
    Doke,
    /// address WORD, length WORD, value BYTE. Evaluated last to first.
    Memset,
    /// from WORD, to WORD, length WORD. Evaluated last to first.
    Memcpy,
    /// from WORD, to WORD, length WORD. Evaluated last to first.
    Memshift,
    /// address WORD.
    Sys { fast: bool },
    /// address WORD, mask BYTE, \[flip BYTE\].
    Wait,
    /// seed LONG.
    Randomize,
    /// code BYTE.
    Error,

    /// x BYTE, y BYTE.
    Locate,
    /// x BYTE, y BYTE, code BYTE, \[colour BYTE\]. Evaluated colour, code, x, y.
    Charat,
    /// x BYTE, y BYTE, text STRING, \[colour BYTE\]. Evaluated colour, text, x, y.
    Textat,
    /// number BYTE.
    Screen,
    /// colour BYTE.
    Border,
    /// colour BYTE.
    Background,
    /// number BYTE.
    Charset,
    /// pixels BYTE.
    Hscroll,
    /// pixels BYTE.
    Vscroll,
    /// `VMODE TEXT`, `BITMAP` or `EXT`.
    VideoMode(VideoMode),
    /// `VMODE MULTI` (true) or `HIRES`.
    VideoMulticolor(bool),
    /// rows BYTE, always the literal 24 or 25.
    VideoRows,
    /// columns BYTE, always the literal 38 or 40.
    VideoColumns,
    /// `SPRITE MULTICOLOR`: first BYTE, second BYTE.
    SpriteSharedColors,
    /// `SPRITE CLEAR HIT`.
    SpriteClearHit,

    /// voice BYTE, always the literal 1, 2 or 3, then the arguments of the part.
    Voice(VoiceCommand),
    /// frequency WORD.
    FilterCutoff,
    /// resonance BYTE.
    FilterResonance,
    /// All the passes of one FILTER statement together.
    FilterPasses { low: bool, band: bool, high: bool },
    /// volume BYTE.
    Volume,
    /// `SOUND CLEAR`.
    SoundClear,

    /// `RASTER INTERRUPT ON` and its kin.
    Interrupt { source: InterruptSource, enabled: bool },

    /// file BYTE, \[device BYTE, \[channel BYTE, \[name STRING\]\]\].
    Open,
    /// file BYTE.
    Close,
    /// name STRING, device BYTE, \[address WORD\].
    Load,
    /// name STRING, device BYTE, first WORD, last WORD.
    Save,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VideoMode {
    Text,
    Bitmap,
    Extended,
}

/// One part of a `SPRITE n` statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpriteCommand {
    /// `ON` (true) or `OFF`.
    Enable(bool),
    /// x WORD, y BYTE.
    At,
    /// colour BYTE.
    Color,
    /// `MULTI` (true) or `HIRES`.
    Multicolor(bool),
    /// `UNDER BACKGROUND` (true) or `ON BACKGROUND`.
    UnderBackground(bool),
    /// `XYSIZE`: x BYTE, y BYTE.
    Size,
    /// shape BYTE.
    Shape,
}

/// One part of a `VOICE v` statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VoiceCommand {
    /// `ON` (true) or `OFF`.
    Gate(bool),
    Wave(Waveform),
    /// frequency WORD.
    Tone,
    /// width WORD.
    Pulse,
    /// attack BYTE, decay BYTE, sustain BYTE, release BYTE.
    Adsr,
    /// `FILTER ON` (true) or `FILTER OFF`.
    Filter(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Waveform {
    Triangle,
    Saw,
    Pulse,
    Noise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InterruptSource {
    Raster,
    Background,
    Sprite,
    Timer,
    /// The KERNAL's own interrupt, which takes no handler.
    System,
}
