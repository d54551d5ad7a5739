' The five rows under the view: gauges, and a line for messages.
' A gauge's icons are drawn once. Their colours say how many are lit, and so they flip with the picture.

CONST BATTLEMENT_ROW = 20
CONST LABEL_ROW = 21
CONST GAUGE_ROW = 22
CONST MESSAGE_ROW = 24

CONST PLUCK_COLUMN = 1
CONST BUNS_COLUMN = 11
CONST TARTS_COLUMN = 24
CONST KEY_COLUMN = 37

CONST MESSAGE_TIME = 40
CONST BLUSH_TIME = 3
CONST FOR_EVER = 255

' The columns that the last message covers.
DIM message_left AS BYTE
DIM message_length AS BYTE
DIM message_pictures AS BYTE
DIM blush_pictures AS BYTE
' How many of the two screens have yet to get the latest colours.
DIM stale_pages AS BYTE

SUB draw_glyph (column AS BYTE, row AS BYTE, glyph AS BYTE)
  DIM address AS WORD = BITMAP_MEMORY + (CWORD(row) * COLUMNS + column) * 8
  FOR line AS BYTE = 0 TO GLYPH_SIZE - 1 UNROLL
    POKE address + line, font(glyph, line)
  NEXT
END SUB

SUB draw_glyphs (left AS BYTE, row AS BYTE, glyph AS BYTE, count AS BYTE)
  FOR place AS BYTE = 1 TO count
    CALL draw_glyph(left + place - 1, row, glyph)
  NEXT
END SUB

SUB draw_text (left AS BYTE, row AS BYTE, text AS STRING * COLUMNS)
  FOR place AS BYTE = 1 TO LEN(text)
    CALL draw_glyph(left + place - 1, row, glyph_for(PEEK(@text + place)))
  NEXT
END SUB

' Colours some cells of the hidden screen, on black.
SUB paint (left AS BYTE, row AS BYTE, count AS BYTE, colour AS BYTE)
  MEMSET @screens(CWORD(row) * COLUMNS + left, hidden_page), count, SHL(colour, 4)
END SUB

SUB paint_gauge (left AS BYTE, lit AS BYTE, most AS BYTE, colour AS BYTE)
  CALL paint(left, GAUGE_ROW, lit, colour)
  CALL paint(left + lit, GAUGE_ROW, most - lit, DARK_GREY)
END SUB

SUB set_up_status () SHARED
  CALL draw_glyphs(0, BATTLEMENT_ROW, BATTLEMENT, COLUMNS)
  CALL draw_text(PLUCK_COLUMN, LABEL_ROW, "pluck     buns         tarts       key")
  CALL draw_glyphs(PLUCK_COLUMN, GAUGE_ROW, HEART_ICON, MOST_PLUCK)
  CALL draw_glyphs(BUNS_COLUMN, GAUGE_ROW, BUN_ICON, MOST_BUNS)
  CALL draw_glyphs(TARTS_COLUMN, GAUGE_ROW, TART_ICON, MOST_TARTS)
  CALL draw_glyph(KEY_COLUMN, GAUGE_ROW, KEY_ICON)
END SUB

SUB status_changed () SHARED
  stale_pages = 2
END SUB

SUB blush () SHARED
  blush_pictures = BLUSH_TIME
  CALL status_changed()
END SUB

SUB say (text AS STRING * COLUMNS) SHARED
  IF message_pictures = FOR_EVER THEN EXIT SUB
  message_length = LEN(text)
  message_left = (COLUMNS - message_length) / 2
  message_pictures = MESSAGE_TIME
  CALL draw_text(message_left, MESSAGE_ROW, text)
  CALL status_changed()
END SUB

' Other messages are dropped until the status is reset.
SUB say_always (text AS STRING * COLUMNS) SHARED
  CALL say(text)
  message_pictures = FOR_EVER
END SUB

SUB reset_status () SHARED
  message_pictures = 0
  blush_pictures = 0
  CALL status_changed()
END SUB

SUB count_down ()
  IF blush_pictures > 0 THEN
    blush_pictures -= 1
    IF blush_pictures = 0 THEN CALL status_changed()
  END IF
  IF message_pictures > 0 AND message_pictures <> FOR_EVER THEN
    message_pictures -= 1
    IF message_pictures = 0 THEN CALL status_changed()
  END IF
END SUB

SUB draw_status () SHARED
  CALL count_down()
  IF stale_pages = 0 THEN EXIT SUB
  stale_pages -= 1
  DIM trim AS BYTE = BLUE
  IF blush_pictures > 0 THEN trim = PINK
  CALL paint(0, BATTLEMENT_ROW, COLUMNS, trim)
  CALL paint(0, LABEL_ROW, COLUMNS, SKY_BLUE)
  CALL paint_gauge(PLUCK_COLUMN, pluck, MOST_PLUCK, PINK)
  CALL paint_gauge(BUNS_COLUMN, buns, MOST_BUNS, YELLOW)
  CALL paint_gauge(TARTS_COLUMN, tarts, MOST_TARTS, LIGHT_GREEN)
  CALL paint_gauge(KEY_COLUMN, keys, 1, YELLOW)
  CALL paint(0, MESSAGE_ROW, COLUMNS, BLACK)
  IF message_pictures > 0 THEN CALL paint(message_left, MESSAGE_ROW, message_length, WHITE)
END SUB
