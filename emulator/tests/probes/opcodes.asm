; Runs each opcode that does not jump or jam on 48 random inputs, half of them in decimal mode.
; Results, for each: a checksum of registers and memory, and the low byte of the cycles that all the runs took.

OPERAND = $c2           ; with the next byte, a NOP after an instruction of one byte
OPERAND_PAGE = $ea      ; a NOP after an instruction of two
        bare_machine
        poke $d011, $0b
        poke $dc0e, 0
        poke_word $dc04, $ffff
        jsr lock_to_beam
        lda #$e8
        ldx #10
        jsr scatter

next_opcode
        lda opcode
        ldx #skipped_end-skipped-1
is_skipped
        cmp skipped,x
        bne *+5
        jmp advance
        dex
        bpl is_skipped

        ldx #2          ; every pointer in the zero page leads into the random pages
pointers
        txa
        and #7
        ora #$e8
        sta $00,x
        inx
        bne pointers
        stx sum
        stx cycles
        poke trials, 48

        ldy #$fb        ; keeps an indexed zero page address off the CPU's port
        lda opcode
        cmp #$93
        bcc index_mask
        cmp #$a0
        bcs index_mask
        cmp #$99
        beq index_mask
        cmp #$9d
        beq index_mask
        ldy #$0b        ; the unstable stores go astray when they cross a page
index_mask
        sty mask

trial   poke opcode+1, OPERAND
        lda opcode
        and #$1f
        cmp #$10
        bne not_branch
        poke opcode+1, 0
not_branch
        lda opcode
        and #$1d
        cmp #$09
        beq immediate
        lda opcode
        and #$9d
        cmp #$80
        bne not_immediate
immediate
        jsr random
        sta opcode+1
not_immediate
        lda opcode
        and #$0d
        cmp #$01
        beq registers
        jsr random
        sta OPERAND
registers
        ldx #$80
        txs
        jsr random
        pha
        jsr random
        pha
        jsr random
        and mask
        tax
        jsr random
        and mask
        tay
        jsr random
        pha
        poke $dc0e, $11
        pla
        plp
opcode  dc.b 0, OPERAND, OPERAND_PAGE
        php
        sta after
        lda $dc04
        cld
        clc
        adc cycles
        sta cycles
        stx after+1
        sty after+2
        pla
        sta after+3
        tsx
        stx after+4
        lda OPERAND
        sta after+5
        ldx #5
add_registers
        lda after,x
        jsr add_to_sum
        dex
        bpl add_registers
        dec trials
        beq add_memory
        jmp trial

add_memory
        ldx #2
        lda sum
        clc
add_zero_page
        adc $00,x
        inx
        bne add_zero_page
add_pages
PAGE    set $e800
        repeat 10
        adc PAGE,x
PAGE    set PAGE+256
        repend
        inx
        bne add_pages
        jsr record
        record_byte cycles
advance inc opcode
        beq done
        jmp next_opcode
done    exit

add_to_sum
        asl sum
        adc sum
        sta sum
        rts

skipped hex 00 20 40 60 4c 6c 02 12 22 32 42 52 62 72 92 b2 d2 f2
skipped_end
after   ds.b 6
sum     dc.b 0
cycles  dc.b 0
trials  dc.b 0
mask    dc.b 0
