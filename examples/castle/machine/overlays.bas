' What floats over the view as hardware sprites: the player's hand, and a banner of twelve letters.

CONST HAND_SPRITE = 0
CONST HAND_X = 216
CONST HAND_Y = 168

CONST FIRST_BANNER_SPRITE = 1
CONST BANNER_SPRITES = 4
CONST BANNER_X = 89
CONST BANNER_Y = 63
CONST LETTERS_PER_SPRITE = 3
CONST PLATE_COLUMN = 7
CONST PLATE_ROWS = 3

' Shapes 0 and 1 are the hand's, and the banner's follow.
CONST FIRST_BANNER_SHAPE = 2
CONST FIRST_POINTER = (SPRITE_MEMORY - VIDEO_BANK) / 64
CONST SPRITE_POINTERS = 1016
DIM sprite_shapes(64, 6) AS BYTE @ SPRITE_MEMORY

DIM sprites_on AS BYTE @ $D015
CONST HAND_BIT = %00000001
CONST BANNER_BITS = %00011110

DIM has_banner AS BYTE

SUB set_up_overlays () SHARED
  FOR offset AS BYTE = 0 TO 63
    sprite_shapes(offset, 0) = hand_art(offset, 0)
    sprite_shapes(offset, 1) = hand_art(offset, 1)
  NEXT
  SPRITE MULTICOLOR BROWN, YELLOW
  SPRITE HAND_SPRITE MULTI COLOR WHITE XYSIZE 1, 1
  FOR part AS BYTE = 0 TO BANNER_SPRITES - 1
    DIM number AS BYTE = FIRST_BANNER_SPRITE + part
    SPRITE number HIRES COLOR WHITE XYSIZE 1, 1 AT BANNER_X + part * 48, BANNER_Y
    screens(SPRITE_POINTERS + number, 0) = CBYTE(FIRST_POINTER) + FIRST_BANNER_SHAPE + part
    screens(SPRITE_POINTERS + number, 1) = CBYTE(FIRST_POINTER) + FIRST_BANNER_SHAPE + part
  NEXT
END SUB

SUB show_banner (text AS STRING * 12) SHARED
  MEMSET @sprite_shapes(0, FIRST_BANNER_SHAPE), BANNER_SPRITES * CWORD(64), 0
  FOR place AS BYTE = 0 TO BANNER_SPRITES * LETTERS_PER_SPRITE - 1
    DIM glyph AS BYTE = glyph_for(PEEK(@text + 1 + place))
    DIM shape AS BYTE = FIRST_BANNER_SHAPE + place / LETTERS_PER_SPRITE
    DIM offset AS BYTE = place MOD LETTERS_PER_SPRITE
    FOR line AS BYTE = 0 TO GLYPH_SIZE - 1
      sprite_shapes(offset, shape) = font(glyph, line)
      offset += LETTERS_PER_SPRITE
    NEXT
  NEXT
  has_banner = TRUE
END SUB

SUB hide_banner () SHARED
  has_banner = FALSE
END SUB

' The banner's letters stand on a plate, which is drawn over the view.
SUB draw_plate () SHARED
  IF has_banner = FALSE THEN EXIT SUB
  FOR row AS BYTE = 1 TO PLATE_ROWS
    MEMSET @screens(row * COLUMNS + PLATE_COLUMN, hidden_page), COLUMNS - 2 * PLATE_COLUMN, SHL(RED, 4) + RED
  NEXT
END SUB

' Sprites are not double-buffered, so this must wait for the beam.
SUB place_overlays (are_visible AS BYTE, has_bun AS BYTE, sway AS BYTE) SHARED
  DIM hand_pointer AS BYTE = CBYTE(FIRST_POINTER)
  IF has_bun = FALSE THEN hand_pointer += 1
  screens(SPRITE_POINTERS + HAND_SPRITE, hidden_page) = hand_pointer
  SPRITE HAND_SPRITE AT HAND_X + sway, HAND_Y
  IF are_visible = FALSE THEN
    sprites_on = 0
  ELSEIF has_banner THEN
    sprites_on = HAND_BIT OR BANNER_BITS
  ELSE
    sprites_on = HAND_BIT
  END IF
END SUB
