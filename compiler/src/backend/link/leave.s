; Banks BASIC in and goes to its warm start. Where the ROM would come back over the jump, that runs in the zero page.

.PORT = 1
.SPARE = 2

    IF * >= $9FF0 && * < $C000
    ldx #.end-.leave-1
.copy
    lda .leave,x
    sta .SPARE,x
    dex
    bpl .copy
    jmp .SPARE
    ENDIF
.leave
    lda .PORT
    ora #1
    sta .PORT
    jmp (.WARM_START)
.end
