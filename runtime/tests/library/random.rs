use breadbin_runtime::library::Random;
use proptest::prelude::*;

use crate::machine::Machine;
use crate::{awkward_bytes, for_samples};

const GENERATORS: [&str; 5] = ["randomize", "rnd", "rnd_byte", "rnd_word", "rnd_long"];

fn seeded(seed: i32) -> Random {
    let mut random = Random::default();
    random.randomize(seed as u32);
    random
}

#[test]
fn the_model_gives_the_sequences_of_xc_basic() {
    for (seed, first, thousandth) in
        [(0, 0x7F74896B, 0x805BDB84), (42, 0x8072BEF1, 0x803DF6A7), (-1, 0x7F72896B, 0x7C0AFFE9)]
    {
        let mut random = seeded(seed);
        let values: Vec<_> = (0..1000).map(|_| u32::from_be_bytes(random.float().to_bytes())).collect();
        assert_eq!((values[0], values[999]), (first, thousandth));
    }
    let mut random = seeded(1234567);
    assert_eq!([(); 8].map(|()| random.byte()), [134, 170, 218, 52, 161, 177, 62, 21]);
    assert_eq!(seeded(-8207052).float().to_f64(), 1.0);
}

#[test]
fn both_versions_match_the_model() {
    for prefer_small in [false, true] {
        let (mut machine, mut random) = (Machine::linked(&GENERATORS, prefer_small), Random::default());
        for_samples(3000, (0..8, awkward_bytes()).no_shrink(), |(choice, seed)| match choice {
            0 => {
                machine.call("randomize", &[seed]);
                random.randomize(seed);
            }
            1 => assert_eq!(machine.call("rnd_byte", &[]), random.byte().into()),
            2 => assert_eq!(machine.call("rnd_word", &[]), random.word().into()),
            3 => assert_eq!(machine.call("rnd_long", &[]), random.long()),
            _ => assert_eq!(machine.call("rnd", &[]), random.float().to_bits()),
        });
    }
}

/// A result that rounds up to 1, and the borrow at the lowest exponent, are too rare to meet by chance.
#[test]
fn the_rare_paths_match_the_model() {
    let is_tiny = |seed: &i32| seeded(*seed).float().to_bytes()[0] == 112;
    let tiny = (0..1 << 24).find(is_tiny).unwrap();
    for prefer_small in [false, true] {
        let mut machine = Machine::linked(&GENERATORS, prefer_small);
        let mut check = |seeds: &[i32]| {
            let mut random = Random::default();
            machine.write(machine.address("random_state"), &[128]);
            for &seed in seeds {
                machine.call("randomize", &[seed as u32]);
                random.randomize(seed as u32);
                assert_eq!(machine.call("rnd", &[]), random.float().to_bits(), "seeds {seeds:?}");
            }
        };
        check(&[-8207052]);
        (0..600).for_each(|index| check(&[tiny, index * 256 + 0x81]));
    }
}

#[test]
fn a_throw_of_a_die_is_quick() {
    let mut machine = Machine::new(&["rnd", "float_multiply_byte", "float_to_word"]);
    let mut cycles = 0;
    for _ in 0..100 {
        let fraction = machine.call("rnd", &[]);
        cycles += machine.cycles;
        let scaled = machine.call("float_multiply_byte", &[fraction, 6]);
        cycles += machine.cycles;
        assert!(machine.call("float_to_word", &[scaled]) < 6);
        cycles += machine.cycles;
    }
    assert!(cycles / 100 <= 480, "{cycles}");
}
