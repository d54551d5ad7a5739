' Collect the gems before the ghost catches you. It takes one step for every two of yours.
' Move with W, A, S and D, the cursor keys or a joystick in port 2.

CONST GEMS_TO_WIN = 10

' The floor inside the walls.
CONST FIRST_X = 1
CONST LAST_X = 38
CONST FIRST_Y = 3
CONST LAST_Y = 23

' Screen codes.
CONST BLANK = 32
CONST WALL = 160
CONST PLAYER = 81
CONST GHOST = 88
CONST GEM = 90

' Colours.
CONST BLACK = 0
CONST WHITE = 1
CONST CYAN = 3
CONST BLUE = 6
CONST YELLOW = 7
CONST PINK = 10

' The joystick's bits.
CONST NORTH = 1
CONST SOUTH = 2
CONST WEST = 4
CONST EAST = 8
CONST FIRE = 16

DIM playerX AS BYTE, playerY AS BYTE
DIM ghostX AS BYTE, ghostY AS BYTE
DIM gemX AS BYTE, gemY AS BYTE
DIM gems AS BYTE
DIM ghostIsAwake AS BYTE

' Waits for a key or the joystick, and gives the joystick's bits for either.
FUNCTION nextMove AS BYTE () STATIC
  DIM pressed$ AS STRING * 1
  DIM started AS LONG
  DO
    GET pressed$
    IF pressed$ = "w" OR pressed$ = "{up}" THEN RETURN NORTH
    IF pressed$ = "s" OR pressed$ = "{down}" THEN RETURN SOUTH
    IF pressed$ = "a" OR pressed$ = "{left}" THEN RETURN WEST
    IF pressed$ = "d" OR pressed$ = "{right}" THEN RETURN EAST
    IF pressed$ = " " THEN RETURN FIRE
    nextMove = JOY(2)
  LOOP WHILE nextMove = 0
  ' A held joystick repeats twelve times a second.
  started = TI()
  DO : LOOP WHILE TI() - started < 5 AND TI() >= started
END FUNCTION

SUB placeGem () STATIC
  DO
    gemX = FIRST_X + RNDB() MOD (LAST_X - FIRST_X + 1)
    gemY = FIRST_Y + RNDB() MOD (LAST_Y - FIRST_Y + 1)
  LOOP WHILE gemX = playerX AND gemY = playerY
END SUB

SUB startGame () STATIC
  PRINT "{clr}";
  FOR x AS BYTE = FIRST_X - 1 TO LAST_X + 1
    CHARAT x, FIRST_Y - 1, WALL, BLUE
    CHARAT x, LAST_Y + 1, WALL, BLUE
  NEXT x
  FOR y AS BYTE = FIRST_Y TO LAST_Y
    CHARAT FIRST_X - 1, y, WALL, BLUE
    CHARAT LAST_X + 1, y, WALL, BLUE
  NEXT y
  TEXTAT 0, 0, "gems", WHITE
  playerX = 20 : playerY = 13
  ghostX = FIRST_X : ghostY = FIRST_Y
  gemX = 23 : gemY = 13
  gems = 0
  ghostIsAwake = 0
END SUB

SUB drawGame () STATIC
  TEXTAT 5, 0, gems, CYAN
  CHARAT gemX, gemY, GEM, CYAN
  CHARAT playerX, playerY, PLAYER, YELLOW
  CHARAT ghostX, ghostY, GHOST, PINK
END SUB

SUB movePlayer (move AS BYTE) STATIC
  CHARAT playerX, playerY, BLANK
  IF (move AND NORTH) <> 0 AND playerY > FIRST_Y THEN playerY = playerY - 1
  IF (move AND SOUTH) <> 0 AND playerY < LAST_Y THEN playerY = playerY + 1
  IF (move AND WEST) <> 0 AND playerX > FIRST_X THEN playerX = playerX - 1
  IF (move AND EAST) <> 0 AND playerX < LAST_X THEN playerX = playerX + 1
  IF playerX = gemX AND playerY = gemY THEN
    gems = gems + 1
    CALL placeGem()
  END IF
END SUB

SUB moveGhost () STATIC
  ghostIsAwake = NOT ghostIsAwake
  IF ghostIsAwake = 0 THEN EXIT SUB
  CHARAT ghostX, ghostY, BLANK
  IF ghostX < playerX THEN ghostX = ghostX + 1
  IF ghostX > playerX THEN ghostX = ghostX - 1
  IF ghostY < playerY THEN ghostY = ghostY + 1
  IF ghostY > playerY THEN ghostY = ghostY - 1
END SUB

BORDER BLACK
BACKGROUND BLACK
RANDOMIZE 1982064
DO
  CALL startGame()
  CALL drawGame()
  DO
    CALL movePlayer(nextMove())
    CALL moveGhost()
    CALL drawGame()
  LOOP UNTIL gems = GEMS_TO_WIN OR (ghostX = playerX AND ghostY = playerY)

  IF gems = GEMS_TO_WIN THEN
    TEXTAT 12, 0, "you win! press space or fire", YELLOW
  ELSE
    TEXTAT 13, 0, "caught! press space or fire", PINK
  END IF
  DO : LOOP UNTIL nextMove() AND FIRE
LOOP
