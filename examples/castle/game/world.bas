' The state that the rules and the view share: the map, the things that stand in it, and the player.
'
' A cell is one byte, row * 16 + column. A position is in 256ths of a cell, with x to the east and y to the south.

SHARED CONST HALF_CELL = 128

DIM SHARED floor_number AS BYTE

' Directions, clockwise. Adding a step to a cell wraps around, which is how it goes west or north.
SHARED CONST EAST = 0
SHARED CONST SOUTH = 1
SHARED CONST WEST = 2
SHARED CONST NORTH = 3
DIM SHARED cell_step(4) AS BYTE = 1, MAP_SIZE, 255, 256 - MAP_SIZE

' A tile is EMPTY, or a texture plus one of the kinds.
SHARED CONST EMPTY = 0
SHARED CONST WALL_KIND = 1
SHARED CONST DOOR_KIND = 2
SHARED CONST SECRET_KIND = 3
SHARED CONST WAY_ON_KIND = 4
SHARED CONST KIND_BITS = %00000111
SHARED CONST TEXTURE_BITS = %11100000
DIM SHARED tile(256) AS BYTE

' How far a tile's face lies behind the edge of its cell, and how far it has slid aside. A door is recessed by
' half a cell and slides; a secret wall recedes; a plain wall does neither.
DIM SHARED recess(256) AS BYTE
DIM SHARED slide(256) AS BYTE

' Whether a tree or a guard has the cell, or a guard is walking into it.
DIM SHARED is_taken(256) AS BYTE

' The rooms and passages that doors divide the floor into, numbered from 1.
SHARED CONST MOST_AREAS = 16
DIM SHARED area(256) AS BYTE

TYPE Thing
  x AS INT
  y AS INT
  shape AS BYTE
  ' A thing on the move lies across two cells.
  cell AS BYTE
  last_cell AS BYTE
END TYPE

SHARED CONST MOST_THINGS = 40
SHARED CONST THE_BUN = 0
DIM SHARED things(MOST_THINGS) AS Thing
DIM SHARED thing_count AS BYTE

DIM SHARED player_x AS INT
DIM SHARED player_y AS INT
DIM SHARED player_cell AS BYTE
' In 256ths of a turn, clockwise from east.
DIM SHARED heading AS BYTE
SHARED CONST QUARTER_TURN = 64

SHARED CONST MOST_PLUCK = 8
SHARED CONST MOST_BUNS = 10
SHARED CONST MOST_TARTS = 10
DIM SHARED pluck AS BYTE
DIM SHARED buns AS BYTE
DIM SHARED tarts AS BYTE
DIM SHARED keys AS BYTE

SHARED CONST PLAYING = 0
SHARED CONST FOUND_WAY_ON = 1
SHARED CONST TICKLED_OUT = 2
SHARED CONST INTERRUPTED = 3
SHARED CONST DEMO_OVER = 4
DIM SHARED outcome AS BYTE

FUNCTION cell_at AS BYTE (x AS INT, y AS INT) SHARED
  RETURN SHL(high_byte(y), 4) OR high_byte(x)
END FUNCTION

FUNCTION middle_x AS INT (cell AS BYTE) SHARED
  RETURN (cell AND 15) * 256 + HALF_CELL
END FUNCTION

FUNCTION middle_y AS INT (cell AS BYTE) SHARED
  RETURN SHR(cell, 4) * 256 + HALF_CELL
END FUNCTION

' Whether a thing is within a square around a point.
FUNCTION is_near AS BYTE (index AS BYTE, x AS INT, y AS INT, reach AS INT) SHARED
  IF ABS(things(index).x - x) >= reach THEN RETURN FALSE
  RETURN ABS(things(index).y - y) < reach
END FUNCTION

SUB add_thing (cell AS BYTE, shape AS BYTE) SHARED
  things(thing_count).x = middle_x(cell)
  things(thing_count).y = middle_y(cell)
  things(thing_count).shape = shape
  things(thing_count).cell = cell
  things(thing_count).last_cell = cell
  thing_count += 1
END SUB
