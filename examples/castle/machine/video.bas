' The display: a bitmap that never changes, coloured by two screens that take turns.
'
' In the view, the top half of each bitmap cell is set and the bottom half clear. A screen byte gives a cell's two
' colours, so it is a pair of pixels, one above the other, each in any of the 16 colours.

SHARED CONST COLUMNS = 40
SHARED CONST VIEW_ROWS = 20

SHARED CONST VIDEO_BANK = $C000
CONST SCREEN_MEMORY = $C400
SHARED CONST SCREEN_SIZE = 1024
SHARED CONST SPRITE_MEMORY = $CC00
CONST SPRITE_MEMORY_SIZE = 6 * CWORD(64)
SHARED CONST BITMAP_MEMORY = $E000
RESERVE SCREEN_MEMORY, 2 * SCREEN_SIZE
RESERVE SPRITE_MEMORY, SPRITE_MEMORY_SIZE

SHARED CONST FULL_DARKNESS = 4
CONST VIDEO_FRAMES_PER_PICTURE = 3
' Raster lines. The first is early enough that a flip is over before the VIC-II reads the view's first row.
CONST LINE_ABOVE_VIEW = 44
CONST LAST_LINE_OF_VIEW = 210

DIM SHARED screens(SCREEN_SIZE, 2) AS BYTE @ SCREEN_MEMORY
' The screen that is being drawn.
DIM SHARED hidden_page AS BYTE

DIM vic_control AS BYTE @ $D011
DIM vic_memory AS BYTE @ $D018
DIM vic_bank AS BYTE @ $DD00
DIM picture_mark AS BYTE @ $D7FE
CONST DISPLAY_OFF = %00001011
CONST BITMAP_ON = %00111011
' For each screen, what points the VIC-II at it and at the bitmap.
DIM layout_for(2) AS BYTE = %00011000, %00101000

DIM video_frames AS BYTE

SUB set_up_video () SHARED
  vic_control = DISPLAY_OFF
  BORDER BLACK
  MEMSET SCREEN_MEMORY, 2 * SCREEN_SIZE, BLACK
  MEMSET BITMAP_MEMORY, 8000, 0
  ' The bitmap lies under the KERNAL, where it can be written but not read.
  FOR cell AS WORD = 0 TO CWORD(COLUMNS) * VIEW_ROWS - 1
    MEMSET BITMAP_MEMORY + cell * 8, 4, 255
  NEXT
  vic_bank = vic_bank AND %11111100
  vic_memory = layout_for(0)
  hidden_page = 1
END SUB

SUB turn_on_video () SHARED
  vic_control = BITMAP_ON
  SYSTEM INTERRUPT OFF
  ON RASTER LAST_LINE_OF_VIEW GOSUB count_frame
  RASTER INTERRUPT ON
  EXIT SUB
count_frame:
  video_frames += 1
  RETURN
END SUB

' Keeps the game's pace, and returns when the beam is outside the view, where a change cannot tear.
SUB wait_for_beam () SHARED
  DIM line AS WORD
  DO : LOOP UNTIL video_frames >= VIDEO_FRAMES_PER_PICTURE
  DO
    line = SCAN()
  LOOP UNTIL line > LAST_LINE_OF_VIEW OR line < LINE_ABOVE_VIEW
  video_frames = 0
END SUB

SUB flip () SHARED
  vic_memory = layout_for(hidden_page)
  hidden_page XOR= 1
  picture_mark = 0
END SUB

FUNCTION faded_pair AS BYTE (pair AS BYTE)
  RETURN SHL(faded(SHR(pair, 4)), 4) OR faded(pair AND 15)
END FUNCTION

DIM darker(256) AS BYTE = TABLE faded_pair

SUB darken_quarters (page AS BYTE SPECIALIZE 0 TO 1)
  CONST QUARTER = COLUMNS * (VIEW_ROWS / 4)
  FOR cell AS BYTE = 0 TO QUARTER - 1
    FOR start AS WORD = 0 TO 3 * CWORD(QUARTER) STEP QUARTER UNROLL
      screens(start + cell, page) = darker(screens(start + cell, page))
    NEXT
  NEXT
END SUB

SUB darken_view (darkness AS BYTE) SHARED
  FOR pass AS BYTE = 1 TO darkness
    CALL darken_quarters(hidden_page AND 1)
  NEXT
END SUB
