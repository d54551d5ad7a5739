; Times three loops, with no, two and three writes in a row, under bad lines and sets of sprites.
; Results: timer A after each loop, for 8 settings and 10 starting cycles.

        bare_machine
        poke_word $dc04, $ffff
        poke_word $fffe, return
        ldx #14
place   lda heights,x
        sta $d001,x
        dex
        dex
        bpl place

setting ldx index
        lda enabled,x
        sta $d015
        lda tall,x
        sta $d017
        lda control,x
        sta $d011
        poke shift, 9
start   jsr lock_to_beam
        lda shift
        jsr delay
        poke $dc0e, $11
        ldx #0
reads   nop
        dex
        bne reads
        record_byte $dc04
        ldx #200
modifies
        inc $d020
        dex
        bne modifies
        record_byte $dc04
        ldx #200
pushes  brk
        nop
        dex
        bne pushes
        record_byte $dc04
        record_byte $d012
        dec shift
        bpl start
        dec index
        bpl setting
        exit
return  rti

heights dc.w 56, 60, 60, 63, 90, 100, 58, 70
enabled dc.b $00, $00, $01, $80, $ff, $ff, $55, $49
tall    dc.b $00, $00, $00, $80, $00, $ff, $0f, $ff
control dc.b $1b, $1e, $0b, $1b, $1b, $18, $0b, $1f
index   dc.b 7
shift   dc.b 0
