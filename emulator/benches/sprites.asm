; Eight tall sprites that overlap each other and the screen's first rows.
        ldx #15
place   txa
        asl
        asl
        adc #56
        sta $d000,x
        dex
        bpl place
        poke $d015, $ff
        sta $d017
