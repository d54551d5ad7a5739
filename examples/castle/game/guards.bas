' The guards. Each is a state machine:
'
'   DOZING --> STARTLED --> LEFT_FOOT <--> RIGHT_FOOT --> FEATHER_UP --> TICKLING --> LEFT_FOOT
'
' A noise or the player's nearness ends DOZING, and a bun leads from any of these to MUNCHING and then NAPPING.

CONST DOZING = 0
CONST STARTLED = 1
CONST LEFT_FOOT = 2
CONST RIGHT_FOOT = 3
CONST FEATHER_UP = 4
CONST TICKLING = 5
CONST MUNCHING = 6
CONST NAPPING = 7
CONST STATE_COUNT = 8

' For each state: how it looks, how many pictures it lasts and which state follows.
DIM shape_in(STATE_COUNT) AS BYTE = GUARD_DOZING, GUARD_STARTLED, GUARD_LEFT_FOOT, GUARD_RIGHT_FOOT, _
  GUARD_FEATHER_UP, GUARD_TICKLING, GUARD_MUNCHING, GUARD_NAPPING
DIM pictures_in(STATE_COUNT) AS BYTE = 4, 6, 4, 4, 6, 6, 14, 255
DIM state_after(STATE_COUNT) AS BYTE = DOZING, LEFT_FOOT, RIGHT_FOOT, LEFT_FOOT, TICKLING, LEFT_FOOT, NAPPING, NAPPING

' Distances, in 256ths of a cell.
CONST WAKING_REACH = 900
CONST FEATHER_REACH = 330
CONST BODY_REACH = 180
CONST CATCHING_REACH = 110

TYPE Guard
  thing AS BYTE
  state AS BYTE
  pictures_left AS BYTE
  direction AS BYTE
  ' How far he is from the middle of the cell that he is walking to.
  way_left AS INT
END TYPE

CONST MOST_GUARDS = 12
DIM guards(MOST_GUARDS) AS Guard
DIM guard_count AS BYTE
DIM walking_speed AS BYTE

SUB enter_state (index AS BYTE, state AS BYTE)
  guards(index).state = state
  guards(index).pictures_left = pictures_in(state)
  things(guards(index).thing).shape = shape_in(state)
END SUB

SUB clear_guards (speed AS BYTE) SHARED
  guard_count = 0
  walking_speed = speed
END SUB

SUB add_guard (cell AS BYTE) SHARED
  guards(guard_count).thing = thing_count
  guards(guard_count).direction = EAST
  guards(guard_count).way_left = 0
  CALL add_thing(cell, GUARD_DOZING)
  CALL enter_state(guard_count, DOZING)
  ' They look around in turns, which spreads the work over the pictures.
  guards(guard_count).pictures_left = 1 + (guard_count AND 3)
  is_taken(cell) = TRUE
  guard_count += 1
END SUB

SUB startle (index AS BYTE)
  CALL enter_state(index, STARTLED)
  CALL start_sound(SOUND_STARTLE)
END SUB

SUB make_noise () SHARED
  CALL spread_noise()
  FOR index AS BYTE = 0 TO guard_count - 1
    IF guards(index).state <> DOZING THEN CONTINUE FOR
    IF hears_noise(area(things(guards(index).thing).cell)) THEN CALL startle(index)
  NEXT
END SUB

CONST NOBODY = 255

FUNCTION hungry_guard_near AS BYTE (x AS INT, y AS INT, reach AS INT)
  FOR index AS BYTE = 0 TO guard_count - 1
    IF guards(index).state >= MUNCHING THEN CONTINUE FOR
    IF is_near(guards(index).thing, x, y, reach) THEN RETURN index
  NEXT
  RETURN NOBODY
END FUNCTION

FUNCTION guard_is_in_way AS BYTE (x AS INT, y AS INT) SHARED
  RETURN hungry_guard_near(x, y, BODY_REACH) <> NOBODY
END FUNCTION

' Gives whether a guard caught the bun at this position.
FUNCTION offer_bun AS BYTE (x AS INT, y AS INT) SHARED
  DIM index AS BYTE = hungry_guard_near(x, y, CATCHING_REACH)
  IF index = NOBODY THEN RETURN FALSE
  is_taken(things(guards(index).thing).cell) = FALSE
  CALL enter_state(index, MUNCHING)
  CALL start_sound(SOUND_MUNCH)
  RETURN TRUE
END FUNCTION

' Gives whether that way will do. At a door he opens it and waits.
FUNCTION set_off AS BYTE (index AS BYTE, direction AS BYTE)
  DIM body AS BYTE = guards(index).thing
  DIM target AS BYTE = things(body).cell + cell_step(direction)
  IF tile(target) = PLAIN_DOOR + DOOR_KIND THEN
    CALL open_door(target)
    RETURN TRUE
  END IF
  IF tile(target) <> EMPTY OR is_taken(target) THEN RETURN FALSE
  is_taken(things(body).cell) = FALSE
  is_taken(target) = TRUE
  things(body).last_cell = things(body).cell
  things(body).cell = target
  guards(index).direction = direction
  guards(index).way_left = 256
  RETURN TRUE
END FUNCTION

' He tries the two ways towards the player, the longer first, then the two others. Turning back comes last.
SUB choose_way (index AS BYTE)
  DIM ways(4) AS BYTE
  DIM to_east AS INT = player_x - things(guards(index).thing).x
  DIM to_south AS INT = player_y - things(guards(index).thing).y
  IF to_east < 0 THEN ways(0) = WEST ELSE ways(0) = EAST
  IF to_south < 0 THEN ways(1) = NORTH ELSE ways(1) = SOUTH
  IF ABS(to_south) > ABS(to_east) THEN SWAP ways(0), ways(1)
  ways(2) = ways(1) XOR 2
  ways(3) = ways(0) XOR 2
  DIM back AS BYTE = guards(index).direction XOR 2
  IF things(guards(index).thing).cell = things(guards(index).thing).last_cell THEN back = NOBODY
  FOR choice AS BYTE = 0 TO 3
    IF ways(choice) = back THEN CONTINUE FOR
    IF set_off(index, ways(choice)) THEN EXIT SUB
  NEXT
  ' Having stood still, he may take any way next time.
  things(guards(index).thing).last_cell = things(guards(index).thing).cell
END SUB

SUB chase (index AS BYTE)
  DIM body AS BYTE = guards(index).thing
  IF is_near(body, player_x, player_y, FEATHER_REACH) THEN
    CALL enter_state(index, FEATHER_UP)
    EXIT SUB
  END IF
  IF guards(index).way_left = 0 THEN CALL choose_way(index)
  DIM pace AS BYTE = CBYTE(MIN(guards(index).way_left, walking_speed))
  guards(index).way_left -= pace
  SELECT CASE guards(index).direction
    CASE EAST : things(body).x += pace
    CASE SOUTH : things(body).y += pace
    CASE WEST : things(body).x -= pace
    CASE NORTH : things(body).y -= pace
  END SELECT
END SUB

SUB tickle (index AS BYTE)
  IF is_near(guards(index).thing, player_x, player_y, FEATHER_REACH) = FALSE OR pluck = 0 THEN EXIT SUB
  pluck -= 1
  IF pluck = 0 THEN outcome = TICKLED_OUT
  CALL blush()
  CALL start_sound(SOUND_GIGGLE)
END SUB

SUB look_around (index AS BYTE)
  DIM body AS BYTE = guards(index).thing
  IF area(things(body).cell) <> area(player_cell) THEN EXIT SUB
  IF is_near(body, player_x, player_y, WAKING_REACH) THEN CALL startle(index)
END SUB

SUB move_guards () SHARED
  FOR index AS BYTE = 0 TO guard_count - 1
    DIM state AS BYTE = guards(index).state
    guards(index).pictures_left -= 1
    IF guards(index).pictures_left = 0 THEN
      state = state_after(state)
      CALL enter_state(index, state)
      IF state = DOZING THEN CALL look_around(index)
      IF state = TICKLING THEN CALL tickle(index)
    END IF
    IF state = LEFT_FOOT OR state = RIGHT_FOOT THEN CALL chase(index)
  NEXT
END SUB
