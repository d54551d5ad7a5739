' The plans of the castle's floors, 16 cells square, with north at the top.
'
'   #  stone     f  flag           +  door           @  the player, facing east   b  buns   c  tea
'   %  brick     w  window         l  locked door    g  guard                     t  tart   k  key
'   =  shelves   s  secret wall    >  the way on     *  potted tree
'
' A door needs a wall on either side. A secret wall slides back two cells, and looks like the wall to its west.

SHARED CONST FLOOR_COUNT = 2
SHARED CONST MAP_SIZE = 16

DIM sheet(MAP_SIZE) AS STRING * 33 = _
  "======##f###f### %%w%%w%%###f####", _
  "=...t=#*.....*## %@...b.%#t...g.#", _
  "=....=#......t## %......+.......f", _
  "=@..b.+.....g.## %*....*%#..##..#", _
  "=....=#.......f# %%%+%%%%f..##..f", _
  "=....=#*.....*## ===.====#g....b#", _
  "==s===##f#+#f### =b....c=###+fs##", _
  "==..t=%%%%.%%%%% =..==..=###.#.t#", _
  "==.=c=%......g.% =..==.g=#*..#.c#", _
  "%%%%%%%.%%w%%..w =g....t=f...####", _
  "%k..g.%.%%%%%.b% ===+====#.g..t*#", _
  "w.....+.%###%%l% %%%.%%%%###l####", _
  "%.....%.%#*....# %b...g.%#*...g*#", _
  "w..g..%c%f..g..> w......%f......>", _
  "%t...b%%%#*...t# %k.g..t%#*.g..*#", _
  "%%w%w%%%%###f### %%w%%w%%###f#f##"

' What a plan may hold, in the order of the legend below. The walls are in the order of their textures.
SHARED CONST PLAN_STONE = 0
SHARED CONST PLAN_SHELVES = 4
SHARED CONST PLAN_DOOR = 5
SHARED CONST PLAN_LOCKED_DOOR = 6
SHARED CONST PLAN_ARCHWAY = 7
SHARED CONST PLAN_SECRET = 8
SHARED CONST PLAN_PLAYER = 9
SHARED CONST PLAN_GUARD = 10
SHARED CONST PLAN_TREE = 11
SHARED CONST PLAN_BUNS = 12
SHARED CONST PLAN_TART = 13
SHARED CONST PLAN_TEA = 14
SHARED CONST PLAN_KEY = 15

FUNCTION planned AS BYTE (cell AS BYTE, number AS BYTE)
  DIM x AS BYTE = number * (MAP_SIZE + 1) + cell MOD MAP_SIZE
  RETURN place_in("#f%w=+l>s@g*btck.", MID$(sheet(cell / MAP_SIZE), x, 1))
END FUNCTION

DIM SHARED plan(256, FLOOR_COUNT) AS BYTE = TABLE planned
