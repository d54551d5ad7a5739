; When an interrupt is served: timer B of CIA 1 as the handler reads it, and the return address, for 16 starting cycles.
; The sources are the raster, CIA 1 and CIA 2, against a loop of branches and one that opens and closes the I flag.

        bare_machine
        poke_word $fffe, handler
        poke_word $fffa, handler
        poke $dc0e, 0
        poke_word $dc06, $ffff
        poke_word $dc04, 300
        poke_word $dd04, 300

        mac sweep
        poke shift, 15
.next   jsr lock_to_beam
        poke $dc0f, $11
        poke $dc0e, $19
        poke $dd0e, $19
        poke $d019, $0f
        poke {1}, {2}
        lda shift
        jsr delay
        tsx
        stx stack
        jsr {3}
        dec shift
        bpl .next
        endm

        poke $d011, $1b
        poke $d012, 35
        sweep $d01a, 1, branches
        sweep $d01a, 1, flags
        poke $d012, 51
        sweep $d01a, 1, branches
        poke $d012, 0
        sweep $d01a, 1, branches
        sweep $dc0d, $81, branches
        sweep $dc0d, $81, flags
        sweep $dd0d, $81, branches

; A read-modify-write acknowledges by writing back what it read.
        jsr lock_to_beam
        record_byte $d019
        inc $d019
        record_byte $d019
; A compare value that becomes the current line interrupts at once.
        jsr lock_to_beam
        wait_for_line 40
        poke $d019, $0f
        poke $d012, 40
        record_byte $d019
; The light pen line, pulled low by CIA 1.
        jsr lock_to_beam
        poke $dc01, 0
        poke $dc03, $10
        record_byte $d013
        record_byte $d014
        record_byte $d019
        exit

        align 256
branches
        cli
        clc
branch  inc $02
        bcc *+2
        bcc branch

flags   cli
        nop
        sei
        php
        cli
        plp
        jmp flags

; Leaves for the caller of the loop that it interrupted.
handler lda $dc06
        jsr record
        poke $d01a, 0
        poke $dc0d, $7f
        sta $dd0d
        pla
        pla
        jsr record
        jsr lock_to_beam
        lda $dc0d
        lda $dd0d
        ldx stack
        dex
        dex
        txs
        rts

stack   dc.b 0
shift   dc.b 0
