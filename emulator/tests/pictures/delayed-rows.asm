; Keeps bad lines away for a while, which pushes the rows down and shows the idle byte.
frame   jsr lock_to_beam
        mark
        poke $d011, $1b
        wait_for_line 97
        ldx #21
delay_row
        lda $d012
same    cmp $d012
        beq same
        clc
        adc #4
        and #7
        ora #$18
        sta $d011
        dex
        bne delay_row
        wait_for_line 255
        jmp frame
