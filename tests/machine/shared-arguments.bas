' A routine that a handler calls too has its own parameters and locals there.
TYPE Pair
  a AS WORD
  b AS WORD
END TYPE
DIM ours AS Pair
DIM theirs AS Pair
DIM wrong AS WORD
DIM seen AS WORD
FUNCTION total AS WORD (p AS Pair)
  RETURN p.a + p.b
END FUNCTION
FUNCTION twice AS WORD (n AS WORD)
  twice = n + n
END FUNCTION
theirs.a = 1000
ON TIMER 700 GOSUB tick
TIMER INTERRUPT ON
FOR i AS WORD = 1 TO 1000
  ours.a = i : ours.b = 1
  IF total(ours) <> i + 1 THEN wrong = wrong + 1
  IF twice(i) <> i + i THEN wrong = wrong + 100
NEXT i
TIMER INTERRUPT OFF
PRINT wrong; " "; seen
END
tick:
  seen = total(theirs) + twice(3)
  RETURN
