' The missing 7 and everything past 11 take the last case.
FOR n AS BYTE = 0 TO 39
  SELECT CASE n
    CASE 1
      POKE 1024 + n, 61
    CASE 2
      POKE 1024 + n, 62
    CASE 3
      POKE 1024 + n, 63
    CASE 4
      POKE 1024 + n, 64
    CASE 5
      POKE 1024 + n, 65
    CASE 6
      POKE 1024 + n, 66
    CASE 8
      POKE 1024 + n, 68
    CASE 9
      POKE 1024 + n, 69
    CASE 10
      POKE 1024 + n, 70
    CASE 11
      POKE 1024 + n, 71
    CASE ELSE
      POKE 1024 + n, 46
  END SELECT
NEXT n
