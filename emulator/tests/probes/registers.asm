; What the chips' registers read as, banking, and the time of day.

        bare_machine
        record_byte $dc00
        record_byte $dc01
        record_byte $dc02
        record_byte $dd00
        record_byte $dd02
        record_byte $d419

; The bits of the VIC-II that do not exist, through a mirror of its registers.
        ldx #$3f
unused  cpx #$20
        bcs read_back
        cpx #$16
        beq read_back
        cpx #$1a
        bne next
read_back
        lda #0
        sta $d040,x
        lda $d380,x
        jsr record
next    dex
        bpl unused

; For each setting of the port: where RAM shows.
        poke $01, $30
        lda #$5a
        sta $a123
        sta $d020
        sta $e123
        ldx #7
bank    txa
        ora #$30
        sta $01
        mac is_ram
        lda {1}
        eor #$5a
        cmp #1
        lda #0
        rol
        jsr record
        endm
        is_ram $a123
        is_ram $d020
        is_ram $e123
        record_byte $01
        dex
        bpl bank
        poke $00, $28
        record_byte $01
        poke $01, $35
        poke $00, $2f

; From 11:59:59.0 to past noon, with an alarm on the way.
        poke $dc0e, $80
        poke $dc0f, $80
        poke $dc0b, $92
        poke $dc0a, 0
        sta $dc09
        poke $dc08, 1
        poke $dc0f, 0
        poke $dc0b, $11
        poke $dc0a, $59
        sta $dc09
        poke $dc08, 0
        lda $dc0d
        poke frames, 63
wait    jsr lock_to_beam
        dec frames
        bne wait
        record_byte $dc0b
        poke frames, 20
held    jsr lock_to_beam
        dec frames
        bne held
        record_byte $dc0a
        record_byte $dc09
        record_byte $dc08
        record_byte $dc08
        lda $dc0d
        and #4
        jsr record
        exit

frames  dc.b 0
