' The maze and the observer. A position is in 256ths of a cell, and a heading in 256ths of a turn clockwise from east.

SHARED CONST MAZE_WIDTH = 16
SHARED CONST MAZE_HEIGHT = 32
SHARED CONST QUARTER_TURN = 64
' Adding this to a BYTE takes one away.
SHARED CONST BACK = 255
CONST CELL_CENTRE = 128
CONST TURN_SPEED = 5
CONST RADIUS = 64

DIM plan(MAZE_HEIGHT) AS STRING * MAZE_WIDTH = _
  "#######..#######", _
  "#...#......#...#", _
  "#.#.#......#.#.#", _
  "#.#....##....#.#", _
  "#.###......###.#", _
  "#...#......#...#", _
  "###.###..###.###", _
  "#.....#..#.....#", _
  "#.###.#..#.###.#", _
  "....#......#...#", _
  "#.#.#......#.#.#", _
  "#.#...#..#...#.#", _
  "#.###......###.#", _
  "#...#......#....", _
  "###.##.#####.###", _
  "#....#.#.......#", _
  "#.##.#.#.#####.#", _
  "#.#......#...#.#", _
  "#.#......#.#.#.#", _
  "#.#..##....#...#", _
  "#....##..#.#####", _
  "###......#.....#", _
  "#.#......#####.#", _
  "#.####.###.....#", _
  "#......#...###.#", _
  "#.######.#.#...#", _
  "#.#......#.#.###", _
  "..#.####.#.....#", _
  "#.#.#..#.###.#.#", _
  "#.#.#..#...#.#.#", _
  "#........#...#.#", _
  "#####.##########"

FUNCTION is_wall AS BYTE (x AS BYTE, y AS BYTE)
  RETURN MID$(plan(y), x, 1) = "#"
END FUNCTION

FUNCTION sine_of AS INT (angle AS BYTE)
  RETURN CINT(SIN(angle * PI / 128) * 16384 + 0.5)
END FUNCTION

DIM SHARED walls(MAZE_WIDTH, MAZE_HEIGHT) AS BYTE = TABLE is_wall
DIM SHARED sine(256) AS INT = TABLE sine_of
DIM SHARED observer_x AS WORD, observer_y AS WORD, heading AS BYTE

' Of a position, that is its cell.
FUNCTION high_byte AS BYTE (value AS WORD) SHARED
  RETURN CBYTE(SHR(value, 8))
END FUNCTION

' Rays may leave by the gaps in the border, but the observer may not.
FUNCTION is_blocked AS BYTE (x AS WORD, y AS WORD)
  IF high_byte(x) >= MAZE_WIDTH OR high_byte(y) >= MAZE_HEIGHT THEN RETURN 1
  RETURN walls(high_byte(x), high_byte(y))
END FUNCTION

' The observer is a square.
SUB try_position(x AS WORD, y AS WORD)
  IF is_blocked(x - RADIUS, y - RADIUS) OR is_blocked(x + RADIUS, y - RADIUS) THEN EXIT SUB
  IF is_blocked(x - RADIUS, y + RADIUS) OR is_blocked(x + RADIUS, y + RADIUS) THEN EXIT SUB
  observer_x = x
  observer_y = y
END SUB

' An eighth of a cell. Trying each axis alone lets the observer slide along a wall.
SUB walk(angle AS BYTE)
  CALL try_position(observer_x + SHR(sine(angle + QUARTER_TURN) + 256, 9), observer_y)
  CALL try_position(observer_x, observer_y + SHR(sine(angle) + 256, 9))
END SUB

SUB move(held AS BYTE) SHARED
  IF held AND TURN_LEFT THEN heading -= TURN_SPEED
  IF held AND TURN_RIGHT THEN heading += TURN_SPEED
  IF held AND FORWARD THEN CALL walk(heading)
  IF held AND BACKWARD THEN CALL walk(heading + 2 * QUARTER_TURN)
  IF held AND STRAFE_LEFT THEN CALL walk(heading - QUARTER_TURN)
  IF held AND STRAFE_RIGHT THEN CALL walk(heading + QUARTER_TURN)
END SUB

SUB stand_in(x AS BYTE, y AS BYTE)
  observer_x = SHL(CWORD(x), 8) + CELL_CENTRE
  observer_y = SHL(CWORD(y), 8) + CELL_CENTRE
END SUB

' To the next passage cell in a direction, over any walls between.
SUB hop(step_x AS BYTE, step_y AS BYTE) SHARED
  DIM x AS BYTE = high_byte(observer_x), y AS BYTE = high_byte(observer_y)
  DO
    x += step_x
    y += step_y
    IF x >= MAZE_WIDTH OR y >= MAZE_HEIGHT THEN EXIT SUB
  LOOP WHILE walls(x, y)
  CALL stand_in(x, y)
END SUB

SUB reset_observer() SHARED
  CALL stand_in(8, 22)
  heading = 2 * QUARTER_TURN + TURN_SPEED
END SUB
