' The keyboard and the joystick in port 2, as one byte of buttons. The first five are the joystick's own bits.

SHARED CONST FORWARD = 1
SHARED CONST BACKWARD = 2
SHARED CONST TURN_LEFT = 4
SHARED CONST TURN_RIGHT = 8
SHARED CONST THROW = 16
SHARED CONST STEP_LEFT = 32
SHARED CONST STEP_RIGHT = 64

DIM keyboard_rows AS BYTE @ $DC00
DIM keyboard_columns AS BYTE @ $DC01
CONST EVERY_ROW = 0
CONST NO_ROW = 255
CONST NO_KEY = 255

FUNCTION anything_is_pressed AS BYTE () SHARED
  keyboard_rows = EVERY_ROW
  DIM columns_down AS BYTE = keyboard_columns
  keyboard_rows = NO_ROW
  RETURN columns_down <> NO_KEY OR JOY(2) <> 0
END FUNCTION

FUNCTION held_buttons AS BYTE () SHARED
  DIM buttons AS BYTE = JOY(2)
  IF KEY(KEY_W) THEN buttons OR= FORWARD
  IF KEY(KEY_S) THEN buttons OR= BACKWARD
  IF KEY(KEY_A) THEN buttons OR= TURN_LEFT
  IF KEY(KEY_D) THEN buttons OR= TURN_RIGHT
  IF KEY(KEY_Q) THEN buttons OR= STEP_LEFT
  IF KEY(KEY_E) THEN buttons OR= STEP_RIGHT
  IF KEY(KEY_SPACE) THEN buttons OR= THROW
  RETURN buttons
END FUNCTION
