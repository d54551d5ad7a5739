' The words beside the view. Their colours never change, so they go straight to colour memory.

CONST PANEL = VIEW_WIDTH + 2
CONST FIRST_KEY_ROW = 14
CONST KEYS = 7

DIM heading_name(4) AS STRING * 5 = "north", "east ", "south", "west "
DIM key_name(KEYS) AS STRING * 1 = "f", "b", "l", "r", "m", "n", "q"
DIM key_use(KEYS) AS STRING * 8 = "forward", "back", "left", "right", "map", "new maze", "quit"

SUB draw_status() SHARED STATIC
  TEXTAT PANEL, 0, "╭───────╮", ORANGE
  TEXTAT PANEL, 1, "│m a z e│", ORANGE
  TEXTAT PANEL, 2, "╰───────╯", ORANGE
  TEXTAT PANEL, 5, "facing", GREY
  TEXTAT PANEL, 6, heading_name(heading), WHITE
  TEXTAT PANEL, 9, "steps", GREY
  TEXTAT PANEL, 10, STR$(steps) + "    ", WHITE
  FOR number AS BYTE = 0 TO KEYS - 1
    TEXTAT PANEL, FIRST_KEY_ROW + number, key_name(number), YELLOW
    TEXTAT PANEL + 2, FIRST_KEY_ROW + number, key_use(number), GREY
  NEXT
  TEXTAT PANEL, 23, "find the", GREEN
  TEXTAT PANEL, 24, "green door", GREEN
END SUB
