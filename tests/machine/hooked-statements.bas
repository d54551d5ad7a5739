' Plain statements in an interrupt that the program hooks itself leave the interrupted code's values alone.
DIM ticks AS WORD
DIM recent(4) AS WORD
DIM sum AS LONG

SUB add_up() STATIC
  FOR i AS WORD = 1 TO 3000
    sum = sum + ((i + 1) XOR (i + 1)) + i
  NEXT i
END SUB

ASM
  sei
END ASM
DOKE $0314, @hook
DOKE $DC04, 700
ASM
  cli
END ASM
CALL add_up()
DOKE $DC04, 16421
PRINT sum; " "; ticks > 10
END

hook:
  ticks = ticks + 1
  recent(ticks AND 3) = (recent(1) + ticks) XOR (recent(2) - ticks)
  ASM
    jmp $EA7E
  END ASM
