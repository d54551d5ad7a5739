' Bitwise CRC-16 (polynomial $1021) of 4096 bytes.

DIM seed AS BYTE
DIM sum1 AS WORD
DIM sum2 AS WORD

SUB fold(v AS WORD) STATIC
  sum1 = sum1 + v
  sum2 = sum2 + sum1
END SUB

DIM state AS WORD

FUNCTION roll AS WORD () STATIC
  state = state XOR SHL(state, 7)
  state = state XOR SHR(state, 9)
  state = state XOR SHL(state, 8)
  RETURN state
END FUNCTION

DIM buffer(4096) AS BYTE

FUNCTION crc16 AS WORD (count AS WORD) STATIC
  DIM crc AS WORD
  crc = $FFFF
  FOR i AS WORD = 0 TO count - 1
    crc = crc XOR SHL(CWORD(buffer(i)), 8)
    FOR b AS BYTE = 0 TO 7
      IF (crc AND $8000) <> 0 THEN
        crc = SHL(crc, 1) XOR CWORD($1021)
      ELSE
        crc = SHL(crc, 1)
      END IF
    NEXT b
  NEXT i
  RETURN crc
END FUNCTION

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
FOR n AS WORD = 0 TO 4095
  buffer(n) = CBYTE(roll())
NEXT n

POKE $D7FE, 0
CALL fold(crc16(4096))
POKE $D7FE, 0

CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0
