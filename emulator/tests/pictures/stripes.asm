; The main program follows the beam and changes the border and the background in the middle of lines.
frame   jsr lock_to_beam
        mark
        ldx #0
stripe  stx $d020
        stx $d021
        inx
        bne stripe
        jmp frame
