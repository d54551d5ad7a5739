' Dice and coin throws, scaled from RND() as games do.
DIM faces(6) AS WORD
DIM heads AS WORD
FOR f AS BYTE = 0 TO 5
  faces(f) = 0
NEXT f
heads = 0
RANDOMIZE PEEK(2023)

POKE $D7FE, 0
FOR i AS WORD = 1 TO 300
  f = CINT(RND() * 6) MOD 6
  faces(f) = faces(f) + 1
  IF RND() < 0.5 THEN heads = heads + 1
NEXT i
POKE $D7FE, 0

FOR f = 0 TO 5
  TEXTAT f * 4, 24, faces(f)
NEXT f
TEXTAT 30, 24, heads
POKE $D7FF, 0
