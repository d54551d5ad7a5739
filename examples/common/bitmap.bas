' Two bitmaps, each in a video bank of its own with its own colours. Draw on page `hidden`, then call `flip`.
' A bitmap is 25 rows of 40 cells, and a cell is 8 bytes from top to bottom.

INCLUDE "font.bas"

SHARED CONST COLUMNS = 40
SHARED CONST ROWS = 25
SHARED CONST ROW_BYTES AS WORD = 320
SHARED CONST COLOUR_MEMORY = $D800
CONST BITMAP_BYTES = 8000
CONST CELLS = 1000
CONST TOP_BORDER_LINE = 42
CONST BOTTOM_BORDER_LINE = 251

CONST FIRST_PALETTE = $5C00
CONST FIRST_BITMAP = $6000
CONST SECOND_PALETTE = $8C00
CONST SECOND_BITMAP = $A000
RESERVE FIRST_PALETTE, $400
RESERVE FIRST_BITMAP, $2000
RESERVE SECOND_PALETTE, $400
RESERVE SECOND_BITMAP, $2000

' By page. The palette is the 1,000 bytes that give each cell two colours.
DIM SHARED bitmap_at(2) AS WORD = FIRST_BITMAP, SECOND_BITMAP
DIM SHARED palette_at(2) AS WORD = FIRST_PALETTE, SECOND_PALETTE
DIM bank_bits(2) AS BYTE = %10, %01
DIM pointer_bits(2) AS BYTE = $78, $38

DIM video_bank AS BYTE @ $DD00, video_pointers AS BYTE @ $D018, frame_mark AS BYTE @ $D7FE
DIM SHARED hidden AS BYTE

FUNCTION offset_of_line AS WORD (y AS BYTE)
  RETURN ROW_BYTES * (y / 8) + (y AND 7)
END FUNCTION

' Where each line of pixels starts in a bitmap.
DIM SHARED line_offset(200) AS WORD = TABLE offset_of_line

FUNCTION cell_address AS WORD (column AS BYTE, row AS BYTE) SHARED
  RETURN bitmap_at(hidden) + line_offset(row * 8) + CWORD(column) * 8
END FUNCTION

SUB draw_letter(address AS WORD, letter AS BYTE) SHARED
  FOR line AS BYTE = 0 TO LETTER_LINES - 1 UNROLL
    POKE address + line, font(letter - FIRST_LETTER, line)
  NEXT
END SUB

SUB draw_text(column AS BYTE, row AS BYTE, text AS STRING * COLUMNS) SHARED
  DIM address AS WORD = cell_address(column, row)
  FOR place AS BYTE = 1 TO LEN(text)
    CALL draw_letter(address, PEEK(@text + place))
    address += 8
  NEXT
END SUB

SUB clear_page() SHARED
  MEMSET bitmap_at(hidden), BITMAP_BYTES, 0
  MEMSET palette_at(hidden), CELLS, 0
END SUB

' While the beam is in the border, no change can show half done.
FUNCTION beam_is_in_border AS BYTE () SHARED
  DIM line AS WORD = SCAN()
  RETURN line <= TOP_BORDER_LINE OR line >= BOTTOM_BORDER_LINE
END FUNCTION

SUB swap_pages() SHARED
  video_bank = video_bank AND %11111100 OR bank_bits(hidden)
  video_pointers = pointer_bits(hidden)
  VMODE BITMAP
  hidden XOR= 1
  frame_mark = 0
END SUB

SUB flip() SHARED
  DO : LOOP UNTIL beam_is_in_border()
  CALL swap_pages()
END SUB
