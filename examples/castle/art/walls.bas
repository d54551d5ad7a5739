' The walls' textures, 16 texels square, and the tables that the scalers read them from.
' A slice is one column of a texture, in the light or in the shade: its number is texture + shade + column.

SHARED CONST TEXTURE_SIZE = 16
SHARED CONST IN_SHADE = 16
CONST SLICES_PER_TEXTURE = 32
CONST PICTURES_ACROSS = 4

SHARED CONST STONE = 0 * SLICES_PER_TEXTURE
SHARED CONST FLAG = 1 * SLICES_PER_TEXTURE
SHARED CONST BRICK = 2 * SLICES_PER_TEXTURE
SHARED CONST WINDOW = 3 * SLICES_PER_TEXTURE
SHARED CONST SHELVES = 4 * SLICES_PER_TEXTURE
SHARED CONST PLAIN_DOOR = 5 * SLICES_PER_TEXTURE
SHARED CONST LOCKED_DOOR = 6 * SLICES_PER_TEXTURE
SHARED CONST ARCHWAY = 7 * SLICES_PER_TEXTURE

DIM sheet(32) AS STRING * 67 = _
  "#######=######## #######=######## rrrrrrrirrrrrrri rrrrrrrirrrrrrri", _
  "#######=######## ##yyyyyyyyyyyy## rrrrrrrirrrrrrri rrrrrr####rrrrri", _
  "#######=######## ####rrrrrrrr#### rrrrrrrirrrrrrri rrrr##ssss##rrri", _
  "================ ====rrrrrrrr==== iiiiiiiiiiiiiiii iii#ssssssss#iii", _
  "###############= ####ryryyryr###= rrrirrrrrrrirrrr rrr#swwsssss#rrr", _
  "###############= ####ryyyyyyr###= rrrirrrrrrrirrrr rrr#wwwwssss#rrr", _
  "###############= ####ryyyyyyr###= rrrirrrrrrrirrrr rrr#ssssssss#rrr", _
  "================ ====rrrrrrrr==== iiiiiiiiiiiiiiii iii#sssssggs#iii", _
  "#######=######## ####rrrrrrrr#### rrrrrrrirrrrrrri rrr#ggssgggg#rri", _
  "#######=######## ####rrrrrrrr#### rrrrrrrirrrrrrri rrr#gggggggg#rri", _
  "#######=######## ####rrr##rrr#### rrrrrrrirrrrrrri rr############ri", _
  "================ ====rr====rr==== iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii", _
  "###############= ###############= rrrirrrrrrrirrrr rrrirrrrrrrirrrr", _
  "###############= ###############= rrrirrrrrrrirrrr rrrirrrrrrrirrrr", _
  "###############= ###############= rrrirrrrrrrirrrr rrrirrrrrrrirrrr", _
  "================ ================ iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii", _

  "oooooooooooooooo bbbbbbbbbbbbbbbb yyyyyyyyyyyyyyyy ################", _
  "oooooooooooooooo bssssssssssssssb yppppppppppppppy #####ssssss#####", _
  "oonnnnnnnnnnnnoo bssssssssssssssb yppppppppppppppy ###ssssssyyss###", _
  "oonwwnnnnnwwnnoo bsssbbbbbbbbsssb yppppppppppppppy ==ssssssyyyyss==", _
  "ooniinnnnnggnnoo bsssbccccccbsssb ypppppyyyypppppy ##swwssssyysss##", _
  "ooniinnnnnggnnoo bsssbccccccbsssb yppppyy..yyppppy ##wwwwssssssss##", _
  "oooooooooooooooo bsssbbbbbbbbsssb yppppy....yppppy ##ssssssssggss##", _
  "oooooooooooooooo bssssssssssssssb yppppyy..yyppppy ==sssssssggggs==", _
  "oonnnnnnnnnnnnoo bsyysssssssssssb yppppyy..yyppppy ##llllllllnnll##", _
  "oonnnnyyyynnnnoo bsyysssssssssssb yppppyy..yyppppy ##llllllllnnll##", _
  "oonnnyyyyyynnnoo bssssssssssssssb ypppppyyyypppppy ##lrwrwrllllll##", _
  "oonnnyyyyyynnnoo bsssbbbbbbbbsssb yppppppppppppppy ==gwrwrwgyyggg==", _
  "oooooooooooooooo bsssbssssssbsssb yppppppppppppppy ##ggggggyyyggg##", _
  "oooooooooooooooo bsssbbbbbbbbsssb yppppppppppppppy ##gggggyyyyggg##", _
  "oooooooooooooooo bssssssssssssssb yppppppppppppppy ##ggggyyyyyygg##", _
  "nnnnnnnnnnnnnnnn bbbbbbbbbbbbbbbb yyyyyyyyyyyyyyyy ==gggyyyyyyygg=="

FUNCTION texel AS BYTE (slice AS BYTE, row AS BYTE)
  DIM picture AS BYTE = slice / SLICES_PER_TEXTURE
  DIM x AS BYTE = (picture MOD PICTURES_ACROSS) * (TEXTURE_SIZE + 1) + slice MOD TEXTURE_SIZE
  DIM y AS BYTE = (picture / PICTURES_ACROSS) * TEXTURE_SIZE + row
  DIM colour AS BYTE = colour_of(MID$(sheet(y), x, 1))
  IF slice AND IN_SHADE THEN RETURN shaded(colour)
  RETURN colour
END FUNCTION

FUNCTION shifted_texel AS BYTE (slice AS BYTE, row AS BYTE)
  RETURN SHL(texel(slice, row), 4)
END FUNCTION

' Each texel twice: ready to be the upper pixel of a cell, and the lower.
DIM SHARED wall_upper(256, TEXTURE_SIZE) AS BYTE = TABLE shifted_texel
DIM SHARED wall_lower(256, TEXTURE_SIZE) AS BYTE = TABLE texel
