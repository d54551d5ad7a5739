' An ASM block may return from its routine, so every store before it must have been made.
DIM state AS BYTE
DIM total AS WORD
DIM leaves AS BYTE

SUB mark() STATIC
  state = 1
  ASM
    lda {leaves}
    beq .stay
    rts
.stay
  END ASM
  state = 2
END SUB

SUB count() STATIC
  FOR i AS BYTE = 1 TO 100
    total = total + 3
    ASM
      dec {leaves}
      bne .stay
      rts
.stay
    END ASM
  NEXT i
END SUB

leaves = 5
CALL mark()
CALL count()
PRINT state; " "; total
