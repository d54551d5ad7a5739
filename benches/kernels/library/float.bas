' A damped spring stepped in FLOAT. The result is rounded, so a last-bit difference does not show.
DIM x AS FLOAT, v AS FLOAT, mass AS FLOAT, energy AS FLOAT
x = CFLOAT(PEEK(2023))
mass = x / 10.0
v = 0.0
energy = 0.0

POKE $D7FE, 0
FOR i AS WORD = 1 TO 300
  v = v * 0.99 - x / mass * 0.05
  x = x + v * 0.05
  IF v > 0.0 THEN energy = energy + v * v
NEXT i
POKE $D7FE, 0

TEXTAT 0, 24, CINT(x * 10.0)
TEXTAT 10, 24, CINT(energy / 100.0)
POKE $D7FF, 0
