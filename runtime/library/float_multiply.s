; FLOAT products and quotients. The registers hold a result as `float.s` describes.

; The left mantissa is LEFT+1 and these two while the product grows in its place.
FACTOR_MIDDLE = WORK+2
FACTOR_LOW = WORK+3
BYTES_LEFT = WORK+4
QUOTIENT = WORK+2

;; chunk
    ; Adds the left mantissa to the product.
    MAC add_factor
    tay
    clc
    lda LEFT+3
    adc FACTOR_LOW
    sta LEFT+3
    lda LEFT+2
    adc FACTOR_MIDDLE
    sta LEFT+2
    tya
    adc LEFT+1
    ENDM

    ; Starts the product as the left mantissa.
    MAC start_product
    lda LEFT+2
    sta FACTOR_MIDDLE
    lda LEFT+3
    sta FACTOR_LOW
    lda LEFT+1
    ora #$80
    sta LEFT+1
    ENDM

; Shifts and adds from the multiplier's lowest 1 bit up, so a short mantissa is cheap on either side.
; About 140 cycles, and 38 for each further bit.
;; routine float_multiply(left: LEFT[4], right: RIGHT[4]) -> LEFT[4] | raises | clobbers A X Y RIGHT+1[3] WORK[5]
float_multiply
    lda LEFT
    beq .zero
    lda RIGHT
    bne .choose_multiplier
.zero
    jmp float_zero
.choose_multiplier
    lda LEFT+3
    bne .chosen
    lda RIGHT+3
    bne .swap
    lda LEFT+2
    bne .chosen
.swap
    jsr swap_mantissas
.chosen
    lda LEFT+1
    eor RIGHT+1
    ora #$7F
    sta SIGN
    lda RIGHT+1
    ora #$80
    sta RIGHT+1
    ldx #3
.find_byte
    dex
    lda RIGHT+1,x
    beq .find_byte
    stx BYTES_LEFT
    ldx #9
.find_bit
    dex
    lsr
    bcc .find_bit
    ; The multiplier's bits leave GUARD as the product's low bits enter it.
    sta GUARD
    start_product
    clc
    bcc .next
.bit
    ror
    ror LEFT+2
    ror LEFT+3
    ror GUARD
    bcc .next
    add_factor
.next
    dex
    bne .bit
    dec BYTES_LEFT
    bmi .exponent
    ldx BYTES_LEFT
    ldy RIGHT+1,x
    sty GUARD
    ldx #8
    bne .bit
.exponent
    bcc .normal
    ror
    ror LEFT+2
    ror LEFT+3
    ror GUARD
    sec
.normal
    ; The exponent is the sum of the operands' and the carry, less 129.
    tay
    lda LEFT
    adc RIGHT
    bcs .large
    sbc #128
    bcc .underflow
    bne .round
.underflow
    jmp float_zero
.large
    adc #126
    bcs .overflow
.round
    tax
    tya
    jmp float_round
.overflow
    jmp float_overflow

; The same bits as a product with CFLOAT(right). About 40 cycles for a power of two, and 170 for 6.
;; routine float_multiply_byte(left: LEFT[4], right: A) -> LEFT[4] | raises | clobbers A X Y WORK[5]
float_multiply_byte
    ldx LEFT
    beq .zero
    lsr
    bcs .odd
    beq .zero
.even
    inx
    beq .overflow
    lsr
    bcc .even
.odd
    tay
    bne .multiply
    stx LEFT
    rts
.zero
    jmp float_zero
.overflow
    jmp float_overflow
.multiply
    sta BYTES_LEFT
    lda LEFT+1
    ora #$7F
    sta SIGN
    start_product
    clc
.bit
    inx
    beq .overflow
    ror
    ror LEFT+2
    ror LEFT+3
    ror GUARD
    lsr BYTES_LEFT
    bcc .bit
    add_factor
    ldy BYTES_LEFT
    bne .bit
    jmp float_round_sum

; Long division to 25 bits, with the remainder in A, LEFT+2 and LEFT+3. About 1,150 cycles.
;; routine float_divide(left: LEFT[4], right: RIGHT[4]) -> LEFT[4] | raises | clobbers A X Y RIGHT+1 WORK[5]
float_divide
    lda RIGHT
    bne .divisor_is_good
    lda #DIVISION_BY_ZERO
    jmp raise
.zero
    jmp float_zero
.overflow
    jmp float_overflow
.divisor_is_good
    lda LEFT
    beq .zero
    lda LEFT+1
    eor RIGHT+1
    ora #$7F
    sta SIGN
    lda RIGHT+1
    ora #$80
    sta RIGHT+1
    lda LEFT+3
    cmp RIGHT+3
    lda LEFT+2
    sbc RIGHT+2
    lda LEFT+1
    ora #$80
    tay
    sbc RIGHT+1
    ; The carry says whether the mantissas' quotient is at least 1. It counts in the exponent too.
    lda #0
    rol
    sta QUOTIENT
    lsr
    lda LEFT
    sbc RIGHT
    bcs .large
    adc #129
    bcc .zero
    beq .zero
    bne .divide
.large
    adc #128
    bcs .overflow
.divide
    sta LEFT
    ; Each byte of the quotient grows in GUARD, until a marker bit drops out of it.
    ldx #3
    lda #1
    sta GUARD
    tya
    lsr QUOTIENT
    bcs .subtract
.bit
    asl LEFT+3
    rol LEFT+2
    rol
    bcs .subtract
    cmp RIGHT+1
    bcc .shift
    beq .compare_low_bytes
.subtract
    tay
    lda LEFT+3
    sbc RIGHT+3
    sta LEFT+3
    lda LEFT+2
    sbc RIGHT+2
    sta LEFT+2
    tya
    sbc RIGHT+1
    sec
.shift
    rol GUARD
    bcc .bit
    dex
    bmi .round
    ldy GUARD
    sty QUOTIENT,x
    ldy .markers,x
    sty GUARD
    bne .bit
.compare_low_bytes
    ldy LEFT+2
    cpy RIGHT+2
    bne .compared
    ldy LEFT+3
    cpy RIGHT+3
.compared
    bcs .subtract
    bcc .shift
.round
    lsr GUARD
    lda QUOTIENT
    sta LEFT+3
    lda QUOTIENT+1
    sta LEFT+2
    lda QUOTIENT+2
    ldx LEFT
    jmp float_round_by_carry
; After three whole bytes, only the bit that rounds is needed.
.markers
    dc.b $80, 1, 1
