; Scatters sprites with a few pixels each over sparse graphics, in every mode.
; Results, for each of 120 frames: both collision registers and the interrupt flags.

        bare_machine
        poke $dd00, $96
        poke $d018, $08
        lda #$40
        ldx #4
        jsr scatter
        lda #$d8
        ldx #4
        jsr scatter
        ldx #0
page    ldy #0
sparse  jsr random
        cmp #6
        lda #0
        bcs sparse_to
        jsr random
sparse_to
        sta $6000,y
        iny
        bne sparse
        inc sparse_to+2
        bpl page
        poke $7fff, 0
        poke $79ff, 0

frame   jsr lock_to_beam
        poke $d015, 0
        ldx #7
sprite  jsr random
        ora #$80
        sta $43f8,x
        dex
        bpl sprite
        ldx #14
place   jsr random
        and #$3f
        sta $d000,x
        jsr random
        and #$1f
        ora #$28
        sta $d001,x
        dex
        dex
        bpl place
        lda frames
        lsr
        lda #0
        bcc left
        lda #$ff
left    sta $d010
        jsr random
        sta $d017
        jsr random
        sta $d01c
        jsr random
        sta $d01d
        jsr random
        and #$1f
        sta $d016
        jsr random
        and #$6f
        ora #$10
        sta $d011
        jsr lock_to_beam
        lda $d01e
        lda $d01f
        poke $d019, $0f
        poke $d015, $ff
        wait_for_line 150
        record_byte $d01e
        record_byte $d01f
        lda $d019
        and #$0e
        jsr record
        dec frames
        beq done
        jmp frame
done    poke $dd00, $97
        poke $d018, $15
        exit

frames  dc.b 120
