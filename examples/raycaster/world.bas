' The map and the player. A position is in 256ths of a cell, and a heading in 256ths of a turn clockwise from east.

SHARED CONST MAP_SIZE = 16
SHARED CONST QUARTER_TURN = 64
CONST TURN_SPEED = 4
CONST RADIUS = 80

DIM plan(MAP_SIZE) AS STRING * MAP_SIZE = _
  "################", _
  "#......#.......#", _
  "#......#..#.#..#", _
  "#..#...........#", _
  "#..#...........#", _
  "#......#..#.#..#", _
  "#......#.......#", _
  "###..#####..####", _
  "#......#.......#", _
  "#.#..#.#.#.....#", _
  "#......#.....#.#", _
  "#............#.#", _
  "#.#..#......##.#", _
  "#......#.......#", _
  "#......#..#....#", _
  "################"

FUNCTION is_wall AS BYTE (cell AS BYTE)
  RETURN MID$(plan(cell / MAP_SIZE), cell MOD MAP_SIZE, 1) = "#"
END FUNCTION

' In 128ths. No ray of the view is then longer than 180, so that its two parts add up to a BYTE.
FUNCTION sine_of AS INT (angle AS BYTE)
  RETURN CINT(SIN(angle * PI / 128) * 152 * 128 + 0.5)
END FUNCTION

DIM SHARED walls(256) AS BYTE = TABLE is_wall
DIM SHARED sine(256) AS INT = TABLE sine_of
DIM SHARED player_x AS WORD, player_y AS WORD, heading AS BYTE

FUNCTION cell_at AS BYTE (x AS WORD, y AS WORD) SHARED
  RETURN CBYTE(SHR(y, 8)) * MAP_SIZE + CBYTE(SHR(x, 8))
END FUNCTION

' The player is a square. Trying each axis alone lets it slide along a wall.
SUB try_position(x AS WORD, y AS WORD)
  IF walls(cell_at(x - RADIUS, y - RADIUS)) OR walls(cell_at(x + RADIUS, y - RADIUS)) THEN EXIT SUB
  IF walls(cell_at(x - RADIUS, y + RADIUS)) OR walls(cell_at(x + RADIUS, y + RADIUS)) THEN EXIT SUB
  player_x = x : player_y = y
END SUB

SUB walk(angle AS BYTE)
  CALL try_position(player_x + SHR(sine(angle + QUARTER_TURN) + 512, 10), player_y)
  CALL try_position(player_x, player_y + SHR(sine(angle) + 512, 10))
END SUB

SUB move(held AS BYTE) SHARED
  IF held AND TURN_LEFT THEN heading -= TURN_SPEED
  IF held AND TURN_RIGHT THEN heading += TURN_SPEED
  IF held AND FORWARD THEN CALL walk(heading)
  IF held AND BACKWARD THEN CALL walk(heading + 2 * QUARTER_TURN)
  IF held AND STRAFE_LEFT THEN CALL walk(heading - QUARTER_TURN)
  IF held AND STRAFE_RIGHT THEN CALL walk(heading + QUARTER_TURN)
END SUB

SUB restart() SHARED
  player_x = $0180 : player_y = $0180 : heading = 12
END SUB
