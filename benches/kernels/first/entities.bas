' Move, steer and collide 40 entities, held in an array of records, for 100 frames.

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

CONST DRIFTER = 0
CONST FALLER = 1
CONST CHASER = 2

TYPE Entity
  x AS INT
  y AS INT
  dx AS INT
  dy AS INT
  kind AS BYTE
  cooldown AS BYTE
  hits AS BYTE
END TYPE

DIM mob(40) AS Entity
DIM hero_x AS INT
DIM hero_y AS INT

SUB steer(i AS BYTE) STATIC
  SELECT CASE mob(i).kind
    CASE FALLER
      IF mob(i).dy < 60 THEN mob(i).dy = mob(i).dy + 3
    CASE CHASER
      IF mob(i).x < hero_x THEN mob(i).dx = 12 ELSE mob(i).dx = -12
      IF mob(i).y < hero_y THEN mob(i).dy = 9 ELSE mob(i).dy = -9
  END SELECT
END SUB

SUB update() STATIC
  FOR i AS BYTE = 0 TO 39
    CALL steer(i)
    mob(i).x = mob(i).x + mob(i).dx
    mob(i).y = mob(i).y + mob(i).dy
    IF mob(i).x < 0 OR mob(i).x >= 5120 THEN
      mob(i).dx = -mob(i).dx
      mob(i).x = mob(i).x + mob(i).dx
    END IF
    IF mob(i).y < 0 OR mob(i).y >= 3072 THEN
      mob(i).dy = -mob(i).dy
      mob(i).y = mob(i).y + mob(i).dy
    END IF
    IF mob(i).cooldown > 0 THEN
      mob(i).cooldown = mob(i).cooldown - 1
    ELSE
      IF ABS(mob(i).x - hero_x) < 384 AND ABS(mob(i).y - hero_y) < 336 THEN
        mob(i).hits = mob(i).hits + 1
        mob(i).cooldown = 10
      END IF
    END IF
  NEXT i
END SUB

seed = PEEK(2023)
sum1 = 0
sum2 = 0
state = seed + 4000
FOR n AS BYTE = 0 TO 39
  mob(n).x = CINT(roll() AND 4095)
  mob(n).y = CINT(roll() AND 2047)
  mob(n).dx = CINT(roll() AND 63) - 32
  mob(n).dy = CINT(roll() AND 63) - 32
  mob(n).kind = n MOD 3
  mob(n).cooldown = 0
  mob(n).hits = 0
NEXT n
hero_x = 1000
hero_y = 1500

POKE $D7FE, 0
FOR frame AS BYTE = 1 TO 100
  hero_x = hero_x + 25
  CALL update()
NEXT frame
POKE $D7FE, 0

FOR n = 0 TO 39
  CALL fold(CWORD(mob(n).x))
  CALL fold(CWORD(mob(n).y))
  CALL fold(mob(n).hits)
NEXT n
CHARAT 0, 24, CBYTE(sum1)
CHARAT 1, 24, CBYTE(SHR(sum1, 8))
CHARAT 2, 24, CBYTE(sum2)
CHARAT 3, 24, CBYTE(SHR(sum2, 8))
POKE $D7FF, 0
