' Two screens: CHARAT and TEXTAT draw on the hidden one, and `flip` shows it.
' The C64 has only one colour memory, so the view's colours wait in `ink` until then.

SHARED CONST VIEW_WIDTH = 28
SHARED CONST VIEW_HEIGHT = 25

CONST COLUMNS = 40
CONST CELLS = 1000
CONST SCREEN_SIZE = 1024
CONST FIRST_SCREEN = 1
CONST SECOND_SCREEN = 15
CONST PAGES_A_SCREEN = 4
CONST BOTTOM_BORDER_LINE = 251

RESERVE SECOND_SCREEN * SCREEN_SIZE, SCREEN_SIZE

DIM drawing_page AS BYTE @ 648
DIM colour_memory(COLUMNS, VIEW_HEIGHT) AS BYTE @ $D800
DIM ink(VIEW_WIDTH, VIEW_HEIGHT) AS BYTE
DIM hidden AS BYTE

SUB draw_on(number AS BYTE) STATIC
  hidden = number
  drawing_page = number * PAGES_A_SCREEN
END SUB

SUB open_display() SHARED STATIC
  BORDER BLACK
  BACKGROUND BLACK
  MEMSET FIRST_SCREEN * SCREEN_SIZE, CELLS, BLANK
  MEMSET SECOND_SCREEN * SCREEN_SIZE, CELLS, BLANK
  CALL draw_on(SECOND_SCREEN)
END SUB

SUB close_display() SHARED STATIC
  SCREEN FIRST_SCREEN
  BORDER LIGHT_BLUE
  BACKGROUND BLUE
  PRINT "{clear}{light_blue}";
END SUB

SUB put(x AS BYTE, y AS BYTE, glyph AS BYTE, colour AS BYTE) SHARED STATIC
  CHARAT x, y, glyph
  ink(x, y) = colour
END SUB

' The last column and row are included.
SUB fill(left AS BYTE, top AS BYTE, right AS BYTE, bottom AS BYTE, glyph AS BYTE, colour AS BYTE) SHARED STATIC
  DIM width AS BYTE = right + 1 - left
  FOR y AS BYTE = top TO bottom
    MEMSET CWORD(drawing_page) * 256 + CWORD(y) * COLUMNS + left, width, glyph
    MEMSET @ink(left, y), width, colour
  NEXT
END SUB

SUB caption(y AS BYTE, text AS STRING * VIEW_WIDTH, colour AS BYTE) SHARED STATIC
  DIM left AS BYTE = (VIEW_WIDTH - LEN(text)) / 2
  CALL fill(left, y, left + LEN(text) - 1, y, BLANK, colour)
  TEXTAT left, y, text
END SUB

' Starts as the beam leaves the screen, and copies each row's colours before the beam comes round to it.
SUB flip() SHARED STATIC
  DO : LOOP WHILE SCAN() >= BOTTOM_BORDER_LINE
  DO : LOOP UNTIL SCAN() >= BOTTOM_BORDER_LINE
  SCREEN hidden
  FOR y AS BYTE = 0 TO VIEW_HEIGHT - 1
    MEMCPY @ink(0, y), @colour_memory(0, y), VIEW_WIDTH
  NEXT
  CALL draw_on(FIRST_SCREEN + SECOND_SCREEN - hidden)
END SUB
