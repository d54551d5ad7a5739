//! Guesses what a misspelled word was meant to be.

use crate::KEYWORDS;

/// Statements of other BASICs that are plain names here, with what to write for each.
const MISSING_STATEMENTS: &[(&str, &str)] = &[
    ("BREAK", "write `EXIT DO` or `EXIT FOR`"),
    ("CLR", "there is no CLR: set each variable again"),
    ("CLS", "write `PRINT \"{clr}\";`"),
    ("COLOR", "write `BORDER c` or `BACKGROUND c`, or `POKE 646, c` for the text"),
    ("CURPOS", "that is XC=BASIC 2: write `LOCATE x, y`"),
    ("ELIF", "write ELSEIF"),
    ("ELSIF", "write ELSEIF"),
    ("ENDPROC", "that is XC=BASIC 2: write END SUB"),
    ("PROC", "that is XC=BASIC 2: write `SUB name ()` ... `END SUB`"),
    ("REPEAT", "write `DO` ... `LOOP UNTIL condition`"),
    ("RESTORE", "DATA is not read in order: place an array on it, as in `DIM t(3) AS BYTE @label`"),
    ("RUN", "GOTO a label at the top of the program"),
    ("STOP", "write END"),
    ("WEND", "write `DO WHILE condition` ... `LOOP`"),
];

/// The candidate that `word` is most likely a slip for, if any is near enough. The first wins a tie.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let allowed = (word.len() / 3).min(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= allowed.max(1))
        .filter_map(|candidate| {
            let spelling = candidate.to_ascii_lowercase();
            let same_but_for_dollar = spelling.trim_end_matches('$') == word.trim_end_matches('$');
            let distance = strsim::osa_distance(&word, &spelling);
            (distance > 0 && (distance <= allowed || same_but_for_dollar)).then_some((distance, candidate))
        })
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// What to try when a statement opens with a name and is no assignment. `stands_apart` says that nothing that
/// could continue an assignment follows the name.
pub fn statement_hint(word: &str, stands_apart: bool) -> Option<String> {
    const RUN_TOGETHER: &[&str] = &["END", "FOR", "GOSUB", "GOTO", "IF", "NEXT", "POKE", "PRINT", "SYS"];
    let capitals = word.to_ascii_uppercase();
    if let Some((_, help)) = MISSING_STATEMENTS.iter().find(|(name, _)| *name == capitals && stands_apart) {
        return Some((*help).to_owned());
    }
    if let Some(keyword) =
        RUN_TOGETHER.iter().find(|keyword| capitals.starts_with(**keyword) && word.len() > keyword.len())
    {
        return Some(format!("a keyword needs a space after it: `{keyword} {}`", &word[keyword.len()..]));
    }
    stands_apart.then(|| match nearest(word, KEYWORDS.iter().copied()) {
        Some(keyword) => format!("did you mean {keyword}?"),
        None => format!("write `CALL {word}(...)` to run a SUB, or `{word} = value` to assign"),
    })
}
