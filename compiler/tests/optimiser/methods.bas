' The method is copied into both calls, and then no address is taken.
TYPE Ball
  x AS BYTE
  speed AS BYTE
  SUB roll() STATIC
    THIS.speed = THIS.speed + 1
    THIS.x = THIS.x + THIS.speed
  END SUB
END TYPE
DIM balls(8) AS Ball
DIM cue AS Ball
CALL balls(PEEK(1024) AND 7).roll()
CALL cue.roll()
POKE 1025, balls(0).x + cue.x
