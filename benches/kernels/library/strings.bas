' A scrolling message and a score line: slices, joins, comparisons and STR$.
DIM message$ AS STRING * 60
DIM line$ AS STRING * 40
DIM gaps AS WORD
message$ = "turn left at the third door" + CHR$(PEEK(2023)) + "and mind the step "
gaps = 0

POKE $D7FE, 0
FOR i AS WORD = 1 TO 200
  message$ = MID$(message$, 1, 59) + LEFT$(message$, 1)
  IF RIGHT$(message$, 1) = " " THEN gaps = gaps + 1
  TEXTAT 0, 22, LEFT$(message$, 40)
  line$ = "score " + STR$(i * 25) + " gaps " + STR$(gaps)
  TEXTAT 0, 23, line$
NEXT i
POKE $D7FE, 0

POKE $D7FF, 0
