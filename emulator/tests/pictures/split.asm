; A raster interrupt changes mode, scrolling, colours and sprites for a band, and opens the upper and lower border.
; The main program stops at once, before the first interrupt.
        place_sprites places
        poke_word $fffe, band
        poke $d011, $1b
        poke $d012, 116
        poke $d019, $0f
        poke $d01a, 1
        cli
        mark
        jmp *

        mac next_interrupt
        poke_word $fffe, {1}
        poke $d012, {2}
        asl $d019
        rti
        endm

; Waits until the beam has left the picture, whatever the interrupt's jitter.
        mac leave_picture
        ldx #8
.wait   dex
        bne .wait
        nop
        nop
        endm

band    lda #$3b
        ldy #$1c
        leave_picture
        sta $d011
        sty $d016
        poke $d001, 180
        next_interrupt text, 172
text    lda #$1b
        ldy #$08
        leave_picture
        sta $d011
        sty $d016
        next_interrupt open, 249
open    poke $d011, $13
        next_interrupt close, 253
close   poke $d011, $1b
        poke $d001, 70
        next_interrupt band, 116

places  dc.b 100, 70, 130, 20, 160, 20, 190, 20, 220, 20, 250, 20, 60, 20, 30, 20
