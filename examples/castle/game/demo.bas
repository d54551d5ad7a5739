' The demo: recorded buttons, which go through the same code as a player's.

CONST BANNER_PICTURES = 50

CONST F = FORWARD
CONST B = BACKWARD
CONST L = TURN_LEFT
CONST R = TURN_RIGHT
CONST T = THROW

' Pairs of buttons and the number of pictures that they are held for.
CONST RECORDING_LENGTH = 168
DIM recording(RECORDING_LENGTH) AS BYTE = _
  L, 6,   R, 6,   F, 9,   F + L, 1,   F, 8,   F + L, 1,   F, 17,   F + R, 1, _
  F, 7,   F + R, 1,   F, 11,   F + L, 1,   F, 2,   L, 5,   R, 10,   L, 5, _
  F, 5,   F + L, 1,   F, 6,   F + L, 1,   F, 2,   B, 6,   L, 4,   R, 4, _
  F + T, 1,   F + L, 3,   F, 12,   F + L, 1,   F, 3,   F + L, 1,   F, 3,   F + L, 1, _
  F, 2,   R, 29,   F, 18,   F + L, 1,   F, 4,   F + L, 1,   F, 1,   L, 2, _
  F + L, 6,   F, 20,   L, 4,   F + L, 11,   F, 1,   L, 1,   F + T, 1,   B, 8, _
  R, 31,   F, 12,   F + L, 5,   F, 1,   F + L, 12,   F, 10,   R, 6,   F + R, 10, _
  F, 5,   F + R, 1,   F, 4,   F + R, 1,   F, 4,   F + R, 1,   F, 1,   B, 2, _
  R, 7,   F + T, 1,   B, 4,   L, 2,   F + L, 5,   F, 3,   F + L, 1,   L, 14, _
  F + T, 1,   R, 10,   F + R, 7,   F, 1,   F + R, 2,   F, 5,   F + R, 1,   F, 6, _
  F + R, 1,   F, 2,   L, 27,   F, 12

DIM place AS BYTE
DIM pictures_held AS BYTE
DIM pictures_played AS WORD

SUB rewind_demo () SHARED
  place = 0
  pictures_held = 0
  pictures_played = 0
END SUB

FUNCTION recorded_buttons AS BYTE () SHARED
  DIM buttons AS BYTE = recording(place)
  pictures_played += 1
  IF pictures_played = BANNER_PICTURES THEN CALL hide_banner()
  pictures_held += 1
  IF pictures_held = recording(place + 1) THEN
    pictures_held = 0
    place += 2
    IF place = RECORDING_LENGTH THEN outcome = DEMO_OVER
  END IF
  IF anything_is_pressed() THEN outcome = INTERRUPTED
  RETURN buttons
END FUNCTION
