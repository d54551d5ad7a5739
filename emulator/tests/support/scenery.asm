; Comes before every picture: fills VIC bank 1 and the colours with random bytes, the screen at $4400 and the font or bitmap at $6000.

        bare_machine
        lda #$40
        ldx #64
        jsr scatter
        lda #$d8
        ldx #4
        jsr scatter
        ldx #14
colours txa
        eor #5
        sta $d020,x
        dex
        bpl colours
        poke $dd00, $96
        poke $d018, $18

; Shows all eight sprites, at the pairs of X and Y in a table.
        mac place_sprites
        ldx #15
.place  lda {1},x
        sta $d000,x
        dex
        bpl .place
        poke $d015, $ff
        endm
