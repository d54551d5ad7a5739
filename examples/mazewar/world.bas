' The maze, and a player who stands in a cell and faces one of four ways.

SHARED CONST MAZE_WIDTH = 15
SHARED CONST MAZE_HEIGHT = 23

' Headings, and turns in quarters clockwise.
SHARED CONST SOUTH = 2
SHARED CONST RIGHTWARD = 1
SHARED CONST ABOUT = 2
SHARED CONST LEFTWARD = 3

' A control that is held acts again after this many frames.
SHARED CONST STEP_FRAMES = 3
SHARED CONST TURN_FRAMES = 6

' No four open cells form a square: the view draws only corridors.
DIM plan(MAZE_HEIGHT) AS STRING * MAZE_WIDTH = _
  "###############", _
  "#.....#.......#", _
  "#.###.#.#.###.#", _
  "#.#.....#...#.#", _
  "#.#.###.###.#.#", _
  "#.............#", _
  "#.###.#.#.#.###", _
  "#.#...#.#.#...#", _
  "#.#.###.#.###.#", _
  "#...#.....#...#", _
  "#.###.#.###.#.#", _
  "#.....#.....#.#", _
  "#.###.#.#.###.#", _
  "#.#...#.#.#...#", _
  "#.#.###.#.#.#.#", _
  "#.............#", _
  "###.#.#.###.#.#", _
  "#...#.#...#.#.#", _
  "#.###.#.###.#.#", _
  "#.#.....#.....#", _
  "#.#.###.#.###.#", _
  "#.......#.....#", _
  "###############"

FUNCTION is_wall AS BYTE (x AS BYTE, y AS BYTE)
  RETURN MID$(plan(y), x, 1) = "#"
END FUNCTION

DIM SHARED walls(MAZE_WIDTH, MAZE_HEIGHT) AS BYTE = TABLE is_wall

' By heading, from north. Adding 255 to a BYTE takes one away.
DIM SHARED eastward(4) AS BYTE = 0, 1, 0, 255
DIM SHARED southward(4) AS BYTE = 255, 0, 1, 0

DIM SHARED player_x AS BYTE, player_y AS BYTE, heading AS BYTE
DIM held_before AS BYTE, frames_to_wait AS BYTE

FUNCTION turned AS BYTE (turn AS BYTE) SHARED
  RETURN (heading + turn) AND 3
END FUNCTION

FUNCTION wall_beside AS BYTE (x AS BYTE, y AS BYTE, direction AS BYTE) SHARED
  RETURN walls(x + eastward(direction), y + southward(direction))
END FUNCTION

SUB walk(direction AS BYTE)
  frames_to_wait = STEP_FRAMES
  IF wall_beside(player_x, player_y, direction) THEN EXIT SUB
  player_x += eastward(direction)
  player_y += southward(direction)
END SUB

SUB face(direction AS BYTE)
  frames_to_wait = TURN_FRAMES
  heading = direction
END SUB

SUB move(held AS BYTE) SHARED
  IF frames_to_wait > 0 THEN frames_to_wait -= 1
  IF held = held_before AND frames_to_wait > 0 THEN EXIT SUB
  held_before = held
  IF held AND TURN_LEFT THEN
    CALL face(turned(LEFTWARD))
  ELSEIF held AND TURN_RIGHT THEN
    CALL face(turned(RIGHTWARD))
  ELSEIF held AND FORWARD THEN
    CALL walk(heading)
  ELSEIF held AND BACKWARD THEN
    CALL walk(turned(ABOUT))
  ELSEIF held AND STRAFE_LEFT THEN
    CALL walk(turned(LEFTWARD))
  ELSEIF held AND STRAFE_RIGHT THEN
    CALL walk(turned(RIGHTWARD))
  END IF
END SUB

SUB restart() SHARED
  player_x = 7
  player_y = 1
  heading = SOUTH
END SUB
