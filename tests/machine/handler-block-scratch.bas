' A handler's ASM block may use $02 to $0E, which XC=BASIC saves for it.
DIM sum AS LONG
ON TIMER 900 GOSUB tick
TIMER INTERRUPT ON
FOR i AS WORD = 1 TO 300
  sum = sum + 30000 / i
NEXT i
TIMER INTERRUPT OFF
PRINT sum
END

tick:
  ASM
    lda #0
    sta $02
    sta $03
    sta $06
  END ASM
  RETURN
