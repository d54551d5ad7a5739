' The player's hand, with a bun and without: two multicolour hardware sprites.

CONST HAND_WIDTH = 12
CONST HAND_HEIGHT = 21

DIM sheet(HAND_HEIGHT) AS STRING * 25 = _
  "............ ............", _
  "....oooo.... ............", _
  "...oyyyyo... ............", _
  "..oyyyyyyo.. ............", _
  "..oyoyyoyo.. ............", _
  ".oyyyyyyyyo. ............", _
  ".oyyyoyyyyo. ....o.o.....", _
  ".oyyyyyyoyo. ...owowo.o..", _
  ".oyoyyyyyyo. ...owowoowo.", _
  "ooyyyyyyyyoo ...owowowwo.", _
  "owooooooooww ...owowowo..", _
  "owwoooooowww .o.owwwwwo.o", _
  "owwwowowowwo owoowwwwwwow", _
  ".owwwwwwwwwo owwowwwwwwwo", _
  ".owwwwwwwwo. .owwwwwwwwo.", _
  "..owwwwwwwo. ..owwwwwwwo.", _
  "..owwwwwwo.. ..owwwwwwo..", _
  "...owwwwwo.. ...owwwwwo..", _
  "...ooooooo.. ...ooooooo..", _
  "..owwwwwwwo. ..owwwwwwwo.", _
  "..owwwwwwwo. ..owwwwwwwo."

' Three bytes make a line of a sprite, and two bits a pixel.
FUNCTION sprite_byte AS BYTE (offset AS BYTE, pose AS BYTE)
  DIM bits AS BYTE = 0
  IF offset / 3 = HAND_HEIGHT THEN RETURN 0
  DIM left AS BYTE = pose * (HAND_WIDTH + 1) + (offset MOD 3) * 4
  FOR x AS BYTE = left TO left + 3
    bits = SHL(bits, 2) + place_in(".owy", MID$(sheet(offset / 3), x, 1))
  NEXT
  RETURN bits
END FUNCTION

DIM SHARED hand_art(64, 2) AS BYTE = TABLE sprite_byte
