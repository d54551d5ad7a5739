' The keys that only this program has.

CONST NO_COMMAND = 0
CONST FRAMES_BEFORE_REPEAT = 4

DIM command_keys(HOP_EAST - PAUSE + 1) AS WORD = _
  KEY_P, KEY_F, KEY_G, KEY_R, KEY_T, KEY_COMMA, KEY_DOT, KEY_I, KEY_J, KEY_K, KEY_L

DIM SHARED paused AS BYTE
DIM command_before AS BYTE, waiting AS BYTE, frames_held AS BYTE

FUNCTION held_command AS BYTE ()
  IF NOT any_key() THEN RETURN NO_COMMAND
  FOR command AS BYTE = PAUSE TO HOP_EAST
    IF KEY(command_keys(command - PAUSE)) THEN RETURN command
  NEXT
  RETURN NO_COMMAND
END FUNCTION

' A tap can be shorter than a frame, so call this several times in each.
SUB listen() SHARED
  DIM command AS BYTE = held_command()
  IF command = command_before THEN EXIT SUB
  command_before = command
  frames_held = 0
  IF command <> NO_COMMAND THEN waiting = command : demo_is_playing = 0
END SUB

SUB carry_out(command AS BYTE)
  IF paused AND command >= HOP_NORTH THEN EXIT SUB
  SELECT CASE command
    CASE PAUSE : paused = NOT paused
    CASE NARROWER : CALL change_field(BACK)
    CASE WIDER : CALL change_field(1)
    CASE FEWER_RAYS : CALL change_count(BACK)
    CASE MORE_RAYS : CALL change_count(1)
    CASE RAY_TO_LEFT : CALL select_ray(selected - 1)
    CASE RAY_TO_RIGHT : CALL select_ray(selected + 1)
    CASE HOP_NORTH : CALL hop(0, BACK)
    CASE HOP_WEST : CALL hop(BACK, 0)
    CASE HOP_SOUTH : CALL hop(0, 1)
    CASE HOP_EAST : CALL hop(1, 0)
  END SELECT
END SUB

' A pause holds the observer still. The lens and the selection can still change, to study that one view.
SUB obey(held AS BYTE) SHARED
  IF held >= PAUSE THEN
    CALL carry_out(held)
  ELSEIF NOT paused THEN
    CALL move(held)
  END IF

  CALL listen()
  IF waiting <> NO_COMMAND THEN
    CALL carry_out(waiting)
    waiting = NO_COMMAND
  ELSEIF frames_held < FRAMES_BEFORE_REPEAT THEN
    frames_held += 1
  ELSEIF command_before <> PAUSE THEN
    CALL carry_out(command_before)
  END IF
END SUB
