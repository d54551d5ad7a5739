//! Source text and the bytes that it makes. In a case, ` / ` starts a new line.

use breadbin_assembler::{Opcode, Scan, assemble, disassemble, scan};

fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let image =
            assemble(&source.replace(" / ", "\n"), 0x1000).unwrap_or_else(|errors| panic!("{source}: {errors:?}"));
        let bytes: Vec<_> = image.bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(bytes.join(" "), *expected, "{source}");
    }
}

#[test]
fn labels_and_comments() {
    check(&[
        ("nop", ""),
        ("start:nop /  jmp start", "ea 4c 00 10"),
        (" indented: nop /  size = *-indented /  dc size", "ea 01"),
        ("operand=*+1 /  lda #0 /  inc operand", "a9 00 ee 01 10"),
        ("a.b\tLDA #1 ; it's \"one\r /  Jmp a.b\r", "a9 01 4c 00 10"),
        (" dc \"a;b\", ';, ', , ' ; three characters", "61 3b 62 3b 2c 20"),
        (" nop /* one / two ; */ rts", "ea 60"),
        ("x = 1 / x = 1 / X EQU 2 /  dc x, X", "01 02"),
        (".l nop /  subroutine / .l bne .l", "ea d0 fe"),
        (" processor 6502 /  echo \"hi\", x /  lda#1", "a9 01"),
    ]);
}

#[test]
fn addressing_modes() {
    check(&[
        (" lda $00fb /  lda.w $fb /  lda $fb,Y /  ldx $fb,y /  lda $100", "a5 fb ad fb 00 b9 fb 00 b6 fb ad 00 01"),
        (" lda later /  lda after / after / later = 2", "a5 02 ad 05 10"),
        (" lda (2,X) /  lda ( 2 ), y /  jmp (2)", "a1 02 b1 02 6c 02 00"),
        (" lda (1)+2,y /  lda [1+2],y /  lda (1+2)*3", "b9 03 00 b9 03 00 a5 09"),
        (" asl /  lda #-2 /  lda >#($1234+1) /  lda <$1234", "0a a9 fe a9 12 a5 34"),
        (" bne *+4 /  bpl *-3 /  beq *+129 /  bcc *-126", "d0 02 10 fb f0 7f 90 80"),
        (" lax 1 /  sax 1 /  dcp 1 /  sbx #1 /  asr #1 /  nop 1", "a7 01 87 01 c7 01 cb 01 4b 01 04 01"),
    ]);
}

#[test]
fn expressions() {
    check(&[
        (" dc 10, $1f, 0x1F, %101, 010, 0, 'a, 'a', \"a\"+1", "0a 1f 1f 05 08 00 61 61 62"),
        (" dc >$1234+1, >[$1234+$100], <$1234/2, >-1", "13 13 1a ff"),
        (" dc 255-2*3, 1<<2+1, 1|2&4, ~3&15^1, 7%4, 7 % %11, -7/2, -1>>1", "f9 08 01 0d 03 01 fd ff"),
        (" dc 1+2==3, 1=2, 2!=1, 1<2, 2<=1, 1&3==1, !0, 1||0, 2&&0, 0?5, 1?5", "01 00 01 01 00 00 01 01 00 00 05"),
        (" dc.w **2, .-1", "00 20 ff 0f"),
        ("n SET 1 / first = n+later / n SET n+1 /  dc first, n / later = 4", "05 02"),
    ]);
}

#[test]
fn data_and_addresses() {
    check(&[
        (" dc.b 1,-2 /  .byte 7 /  byte #8 /  dc.w $1234, \"a\" /  .word 258", "01 fe 07 08 34 12 61 00 02 01"),
        (" dc.l $12345678 /  dc 1,", "78 56 34 12 01 00"),
        (" ds.b 2,9 /  ds.w 1,$1234 /  hex 0a0B 0c /  ds 1", "09 09 34 12 0a 0b 0c 00"),
        (" nop /  align 4,7 /  nop /  align 2 /  nop", "ea 07 07 07 ea 00 ea"),
        (" org $e000 /  nop / here org $e002 / * = $e003 /  dc.w here", "ea ff ff 02 e0"),
        (" rorg $80 / loop inc loop /  rend / after dc.w after", "e6 80 02 10"),
    ]);
}

#[test]
fn conditions_repetitions_and_macros() {
    check(&[
        (" if 0 /  if 1 /  dc 1 /  else /  dc 2 /  endif /  junk /  else /  dc 3 /  endif", "03"),
        ("#if end-start == 1 /  dc 1 / #endif / start nop / end", "01 ea"),
        (" ifconst later /  dc 1 /  endif /  ifnconst never /  dc 2 /  endif / later", "01 02"),
        (" ifnconst once / once = 1 /  dc 1 /  endif /  ifnconst once /  dc 2 /  endif", "01"),
        ("n set 0 /  repeat 2 /  repeat 2 /  dc n / n set n+1 /  repend /  repend", "00 01 02 03"),
        (" repeat 0 /  nop /  repend /  rts", "60"),
        (" MAC wait / .l dex /  bne .l /  ENDM /  wait /  WAIT", "ca d0 fd ca d0 fd"),
        (" mac m /  lda {1},{2} /  dc {3} / .end endm /  m (1), y, \"a,\"", "b1 01 61 2c"),
        (" mac m / at{1} dc {0} /  endm /  m 1,2 /  dc <at1", "01 02 00"),
        (" mac down /  if {1} == 0 /  mexit /  endif /  dc {1} /  down {1}-1 /  endm /  down 3", "03 02 01"),
    ]);
}

#[test]
fn an_image_loads_at_its_first_origin() {
    let image = assemble("reset = $fce2\n org $fffc\n dc.w reset, 0", 0).unwrap();
    assert_eq!((image.prg(), image.end), (vec![0xfc, 0xff, 0xe2, 0xfc, 0, 0], 0x1_0000));
    assert_eq!(image.items[0].lines.len(), 1);
}

#[test]
fn every_opcode_survives_disassembly() {
    for byte in 0..=255 {
        let opcode = Opcode::decode(byte);
        let encoded = &[byte, 0xf0, 0x12][..opcode.size.into()];
        let text = disassemble(encoded, 0x1000).next().unwrap().to_string();
        let bytes = assemble(&format!(" {text}"), 0x1000).unwrap().bytes;
        let again = Opcode::decode(bytes[0]);
        assert_eq!((again.mnemonic, again.mode, &bytes[1..]), (opcode.mnemonic, opcode.mode, &encoded[1..]), "{text}");
        assert!(!opcode.documented || bytes[0] == byte, "{text}");
    }
}

#[test]
fn scanning_finds_names_and_numbers() {
    let source =
        "p = $fb\n.l lda (p),y ; not $99\n sta {Score}+1,x\n and #7\n mac m\n jsr {1}\n endm\n M far\n hex 12\n bne .l";
    let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    let expected = Scan {
        defines: names(&["p", ".l"]),
        mentions: names(&["p", "far", ".l"]),
        bindings: names(&["score"]),
        numbers: vec![0xfb, 1, 7],
        addresses: vec![0xfb, 1],
        macros_defined: names(&["m"]),
        macros_called: names(&["m"]),
    };
    assert_eq!(scan(source), expected);
}
