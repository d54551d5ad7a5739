; The CIA's counters, read from 4 cycles after they are started, loaded or stopped, and across underflows.

        bare_machine
        poke $d011, $0b
        jsr lock_to_beam
        poke $dc0e, 0

; Starts timer A from latch {1} with control {2}, and records register {3} at 16 distances.
        mac sweep
        poke shift, 30
.next   poke $dc0e, 0
        poke_word $dc04, {1}
        lda $dc0d
        poke $dc0e, {2}
        lda shift
        jsr delay
        record_byte {3}
        dec shift
        lda shift
        cmp #14
        bne .next
        endm

        sweep 30, $01, $dc04
        sweep 30, $11, $dc04
        sweep 30, $19, $dc04
        sweep 30, $19, $dc0e
        sweep 30, $11, $dc0d
        sweep 3, $11, $dc04
        sweep 1, $11, $dc04
        poke $dc0d, $81
        sweep 30, $11, $dc0d
        poke $dc0d, $7f

; Stopping, loading while running, and loading while stopped.
        poke_word $dc04, 200
        poke $dc0e, $11
        record_byte $dc04
        poke $dc0e, 0
        record_byte $dc04
        poke $dc0e, 1
        record_byte $dc04
        poke $dc0e, $11
        record_byte $dc04
        poke $dc0e, $10
        record_byte $dc04

; Timer B counts timer A.
        poke_word $dc06, 5
        poke_word $dc04, 20
        poke $dc0f, $51
        poke $dc0e, $11
        ldx #64
cascade record_byte $dc06
        dex
        bne cascade
        record_byte $dc0d

; An indexed store and a NOP both read the flags away.
        poke $dc0f, 0
        poke $dc0e, 0
        poke $dc0e, $19
        jsr lock_to_beam
        ldx #0
        lda #0
        sta $dc0d,x
        record_byte $dc0d
        poke $dc0e, $19
        jsr lock_to_beam
        dc.b $0c, $0d, $dc
        record_byte $dc0d
        exit

shift   dc.b 0
