//! Faulty and hostile source text. In a case, ` / ` starts a new line.

use breadbin_assembler::{assemble, scan};
use expect_test::expect;

/// Each error with the text that it points at.
fn report(cases: &[&str]) -> String {
    let mut report = String::new();
    for case in cases {
        let source = case.replace(" / ", "\n");
        for error in assemble(&source, 0x1000).expect_err(case) {
            let marked = &source[error.position.clone().expect(case).span];
            report += &format!("{marked:.20} => {error}\n");
        }
    }
    report
}

#[test]
fn mistakes_are_named() {
    let cases = [
        "Loop /  jmp loop+1",
        " asl a",
        "lda #1",
        " done",
        " ' a BASIC comment",
        " lda {score}",
        " lda #256",
        " lda ($1234),y",
        " lda (2),x",
        " stx 2,x",
        " lda",
        " lda 09",
        " lda #1 one",
        " lda [1",
        " lda $10000",
        " dc \"£\"",
        " dc 1/0",
        " bne *+130",
        "twice nop / twice nop",
        "a1 = a2 / a2 = a1",
        "a1 = absent /  lda a1",
        " if 1 /  repeat 2",
        " endif",
        " mac m /  nop",
        " mac m /  lda {2} /  endm /  m 1",
        " seg.u variables",
        " nop /  org $1000",
        " ds -1",
        " /* open",
    ];
    expect![[r#"
        loop => line 2: `loop` is not defined (letter case matters in symbols, and a BASIC variable or constant needs braces: {name})
        a => line 1: `a` is not defined (to shift or rotate the accumulator, write the instruction without an operand)
        lda => line 1: `lda` is in the first column, so it is a label (indent the line)
        done => line 1: `done` is not an instruction, directive or macro (a label starts in the first column)
        ' => line 1: `'` is not an instruction, directive or macro (a comment in an ASM block starts with `;`)
        {score} => line 1: `{score}` is not a variable or constant at this point (declare it above the block; the labels of a block need no braces)
        lda #256 => line 1: 256 does not fit in a byte (`<` gives the low byte of a value and `>` the high byte)
        lda ($1234),y => line 1: this mode needs an address in the zero page, and $1234 is not (a variable that serves as a pointer must be declared FAST)
        lda (2),x => line 1: the 6502 has no such mode (the indirect modes are `(address,x)` and `(address),y`; `[ ]` groups)
        stx 2,x => line 1: the 6502 has no `stx address,x` (it has `stx address`, `stx address,y`)
        lda => line 1: `lda` needs an operand (it has `lda #value`, `lda address`, `lda address,x`, `lda address,y`, `lda (address,x)`, `lda (address),y`)
        09 => line 1: `09` is not a number (write 255, $ff or %11111111, in at most 32 bits; a leading 0 makes a number octal)
        one => line 1: `one` does not belong here (a comment starts with `;`)
        [ => line 1: this `[` is never closed
        $10000 => line 1: 65536 is not an address: memory ends at $FFFF
        "£" => line 1: `£` is not an ASCII character (write its code as a number)
        dc 1/0 => line 1: this divides by zero
        bne *+130 => line 1: this branch would move by 128 bytes, and a branch reaches only -128 to 127 (branch on the opposite condition over a `jmp`)
        twice nop => line 2: `twice` is defined twice (all blocks share their labels; one that starts with a dot stays in its routine)
        a2 => line 1: `a2` has no value, because its definition goes in a circle
        a1 => line 2: `a1` has no value, because its definition goes in a circle
        absent => line 1: `absent` is not defined (letter case matters in symbols, and a BASIC variable or constant needs braces: {name})
        repeat 2 => line 2: this REPEAT has no REPEND in its block or macro
        if 1 => line 1: this condition has no ENDIF in its block or macro
        endif => line 1: this ENDIF has no IF
        mac m => line 1: this macro has no ENDM in its block (indent the ENDM)
        m 1 => line 4: in macro `m`: there is no macro argument `{2}`
        seg.u => line 1: `seg.u` cannot be used here (a block stays where it stands; name other memory with `name = address`)
        org $1000 => line 2: the origin $1000 lies below the current address, $1001 (raise the origin, or move some of what precedes it further down)
        -1 => line 1: this must be from 0 to 65535, and it is -1
        /* => line 1: this comment is never closed (end it with `*/`)
    "#]].assert_eq(&report(&cases));
}

#[test]
fn limits_stop_runaway_text() {
    let nested = format!(" lda {}1", "[-".repeat(100_000));
    let cases = [
        &nested,
        " repeat $ffffffff /  repend",
        " mac m /  m /  m /  endm /  m",
        " mac m /  m {1}{1}{1} /  endm /  m x",
        " repeat 9999 /  ds 9999 /  repend",
        "start lda 258-[end-start] / end",
    ];
    expect![[r#"
        lda [-[-[-[-[-[-[-[- => line 1: this expression nests more than 32 deep
        repend => line 2: macros and REPEATs expand to more than 250000 lines or 4000000 characters
        m => line 5: in macro `m`: macros call each other more than 32 deep (a macro that calls itself needs an IF that ends it)
        m x => line 4: in macro `m`: its arguments make a line longer than 10000 characters
        ds 9999 => line 2: the program does not fit in memory: this goes past $FFFF
        end => line 2: the value of `end` never settles (the size of some code depends on an address that this same code moves)
    "#]].assert_eq(&report(&cases));
}

#[test]
fn random_text_gives_an_image_or_errors_that_point_into_it() {
    let split = |words: &'static str| words.split('~').collect::<Vec<_>>();
    let labels = split("~~~~~~a~b~.c~*~é~{1}");
    let operations = split(
        "lda~bne~jmp~stx.w~dc~ds~hex~=~set~org~rorg~rend~align~if~ifconst~else~endif~repeat~repend~mac m~endm~m~mexit~",
    );
    let operands =
        split("a~b~.c~*~0~3~$ffff~$ffffffff~<<63~-~+~/~%~<~#~(~)~[~]~,~,x~,y~'~\"~{~}~{1}~{n}~é~ ~;~/*~*/~\r");
    let mut random = fastrand::Rng::with_seed(1);
    let mut assembled = 0;
    for _ in 0..20_000 {
        let mut source = String::new();
        for _ in 0..random.usize(1..7) {
            source += &format!("{} {} ", random.choice(&labels).unwrap(), random.choice(&operations).unwrap());
            source.extend((0..random.usize(..5)).map(|_| *random.choice(&operands).unwrap()));
            source.push('\n');
        }
        scan(&source);
        let result = assemble(&source, 0x1000);
        assembled += usize::from(result.is_ok());
        for position in result.err().into_iter().flatten().filter_map(|error| error.position) {
            let line = source.split('\n').nth(position.line).unwrap();
            assert_eq!(line[position.columns], source[position.span], "{source}");
        }
    }
    assert!(assembled > 100);
}
