; Calls, arithmetic, branches that cannot be foreseen, and stores to the screen and its colours.
        poke_word $fb, $0400
        ldy #0
again   jsr random
        cmp #$80
        bcc store
        adc ($fb),y
        sta $d800,y
store   sta ($fb),y
        iny
        jmp again
