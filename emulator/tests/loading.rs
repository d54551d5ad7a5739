//! PRG files and ROM images, good and bad.

use breadbin_emulator::{Limits, LoadError, Machine, Options, Program, RomError, Roms};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A PRG with these BASIC lines, padded with RTS to $0840.
fn basic(lines: &[&[u8]]) -> Vec<u8> {
    let mut file = vec![0x01, 0x08];
    for text in lines {
        let next = 0x0801 + (file.len() - 2 + text.len() + 5) as u16;
        file.extend([&next.to_le_bytes()[..], &[10, 0], text, &[0]].concat());
    }
    file.extend([0, 0]);
    file.resize(0x42, 0x60);
    file
}

fn entry(file: &[u8]) -> Result<u16, LoadError> {
    Program::parse(file).map(|program| program.entry())
}

#[test]
fn the_sys_line_gives_the_start() {
    for line in [&b"\x9e2100"[..], b"\x9e 2100", b"\x9e(2100)", b"\x9e2100:\x8f HELLO", b"\x9e02100 BY ME"] {
        assert_eq!(entry(&basic(&[line])), Ok(2100));
    }
    assert_eq!(entry(&basic(&[b"\x8f A REMARK", b"\x9e2100"])), Ok(2100));
}

#[test]
fn a_file_without_a_basic_line_starts_at_its_load_address() {
    assert_eq!(entry(&[0x00, 0xC0, 0x60]), Ok(0xC000));
    assert_eq!(entry(&[0xFF, 0xFF, 0x60]), Ok(0xFFFF));
    // `lda #8` looks like a link to $08A9.
    assert_eq!(entry(&[0x01, 0x08, 0xA9, 0x08, 0x8D, 0x20, 0xD0, 0xA2, 0x00, 0x60]), Ok(0x0801));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    assert_eq!(entry(&[0x01, 0x08]), Err(LoadError::TooShort { length: 2 }));
    assert_eq!(entry(&[0xFF, 0xFF, 1, 2]), Err(LoadError::TooLong { load_address: 0xFFFF, length: 2 }));
    assert_eq!(entry(&basic(&[b"\x99\"HI\""])), Err(LoadError::NoSys));
    for line in [&b"\x9e"[..], b"\x9eA", b"\x9e65536", b"\x9e2048\xaa13", b"\x9e(8)\xac256"] {
        assert_eq!(entry(&basic(&[line])), Err(LoadError::OddSys));
    }
    assert_eq!(entry(&basic(&[b"\x9e828"])), Err(LoadError::EntryBeforeStart { entry: 828 }));
}

#[test]
fn a_file_cut_anywhere_before_its_start_is_called_truncated() {
    let file = basic(&[b"\x9e2061"]);
    for length in 0..=14 {
        let message = entry(&file[..length]).unwrap_err().to_string();
        assert!(message.contains("truncated"), "{length}: {message}");
    }
}

#[test]
fn roms_of_the_wrong_size_or_that_do_not_boot_are_refused() {
    let short = Roms::new(vec![0; 8192], vec![0; 8192], vec![0; 2048]);
    assert_eq!(short.err(), Some(RomError::WrongSize { name: "chargen", length: 2048, expected: 4096 }));
    let roms = Roms::new(vec![0x02; 8192], vec![0; 8192], vec![0; 4096]).ok();
    let program = Program::parse(&[0x00, 0xC0, 0x60]).unwrap();
    assert_eq!(Machine::new(&program, Options { roms, ..Options::default() }).err(), Some(RomError::DoesNotBoot));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(64), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_starts_inside_itself(
        damage in prop::collection::vec((0..16_usize, any::<u8>()), 0..4),
        length in 0..0x42_usize,
    ) {
        let mut file = basic(&[b"\x9e2061"]);
        for (index, byte) in damage {
            file[index] = byte;
        }
        if let Ok(program) = Program::parse(&file[..length]) {
            prop_assert!(usize::from(program.entry() - program.load_address()) < program.bytes().len());
        }
    }

    /// Random instructions, most of whose addresses are the chips'.
    #[test]
    fn any_code_runs_to_a_stop(code in prop::collection::vec((any::<u8>(), any::<u8>(), 0xCF..0xE1_u8), 200)) {
        const FLOW: [u8; 6] = [0x00, 0x20, 0x40, 0x4C, 0x60, 0x6C];
        let harmless = |byte: u8| if byte & 0x0F == 2 || FLOW.contains(&byte) { 0x8D } else { byte };
        let mut file = vec![0x00, 0x10];
        file.extend(code.into_iter().flat_map(|(opcode, low, page)| [opcode, low, page].map(harmless)));
        file.extend([0xEA, 0xEA, 0x4C, 0x00, 0x10]);
        let mut machine = Machine::new(&Program::parse(&file).unwrap(), Options::default()).unwrap();
        machine.run(Limits { cycles: Some(30_000), ..Limits::default() });
        prop_assert!(machine.cycles() < 30_200);
        prop_assert!(machine.picture().pixels.iter().all(|&colour| colour < 16));
    }
}
