' Mandelbrot set in 16-bit fixed point with six fraction bits.

DIM seed AS BYTE
DIM sum1 AS WORD
DIM sum2 AS WORD

SUB fold(v AS WORD) STATIC
  sum1 = sum1 + v
  sum2 = sum2 + sum1
END SUB

CONST POINT = 6
CONST LIMIT = 12

DIM cols AS BYTE
DIM rows AS BYTE

FUNCTION escape AS BYTE (cx AS INT, cy AS INT) STATIC
  DIM x AS INT
  DIM y AS INT
  DIM xx AS INT
  DIM yy AS INT
  DIM n AS BYTE
  x = cx
  y = cy
  n = 0
  DO WHILE n < LIMIT
    IF x < -127 OR x > 127 OR y < -127 OR y > 127 THEN EXIT DO
    xx = SHR(x * x, POINT)
    yy = SHR(y * y, POINT)
    IF xx + yy > 256 THEN EXIT DO
    y = SHR(x * y, 5) + cy
    x = xx - yy + cx
    n = n + 1
  LOOP
  RETURN n
END FUNCTION

SUB render() STATIC
  DIM cy AS INT
  DIM n AS BYTE
  FOR row AS BYTE = 0 TO rows - 1
    cy = CINT(row) * 150 / rows - 75
    FOR col AS BYTE = 0 TO cols - 1
      n = escape(CINT(col) * 176 / cols - 130, cy)
      CHARAT col, row, n + 1
      CALL fold(n)
    NEXT col
  NEXT row
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
cols = seed
rows = seed - 16

POKE $D7FE, 0
CALL render()
POKE $D7FE, 0

CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0
