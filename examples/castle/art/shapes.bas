' The shapes of the things that stand in the castle, and the tables that the scalers read them from.
' Their texels are as large as a wall's, and black is see-through. A shape is the number of its first slice.

SHARED CONST SHAPE_WIDTH = 10
SHARED CONST SHAPE_HEIGHT = 12
CONST SHAPE_COUNT = 14
CONST SLICE_COUNT = SHAPE_COUNT * SHAPE_WIDTH
CONST PICTURES_ACROSS = 7

SHARED CONST GUARD_DOZING = 0 * SHAPE_WIDTH
SHARED CONST GUARD_STARTLED = 1 * SHAPE_WIDTH
SHARED CONST GUARD_LEFT_FOOT = 2 * SHAPE_WIDTH
SHARED CONST GUARD_RIGHT_FOOT = 3 * SHAPE_WIDTH
SHARED CONST GUARD_FEATHER_UP = 4 * SHAPE_WIDTH
SHARED CONST GUARD_TICKLING = 5 * SHAPE_WIDTH
SHARED CONST GUARD_MUNCHING = 6 * SHAPE_WIDTH
SHARED CONST GUARD_NAPPING = 7 * SHAPE_WIDTH
SHARED CONST FLYING_BUN = 8 * SHAPE_WIDTH
SHARED CONST BUN_BASKET = 9 * SHAPE_WIDTH
SHARED CONST JAM_TART = 10 * SHAPE_WIDTH
SHARED CONST CUP_OF_TEA = 11 * SHAPE_WIDTH
SHARED CONST GOLDEN_KEY = 12 * SHAPE_WIDTH
SHARED CONST POTTED_TREE = 13 * SHAPE_WIDTH
SHARED CONST NO_SHAPE = 255

DIM sheet(24) AS STRING * 76 = _
  ".......... ....yy.... ....yy.... ....yy.... ww..yy.... ....yy.... ..........", _
  "....yy.... ...pppp... ...pppp... ...pppp... ww.pppp... ...pppp... ....yy....", _
  "...pppp... i.pppppp.i ..pppppp.. ..pppppp.. wcpppppp.. ..pppppp.. ...pppp...", _
  "..pppppp.. g.iwiiwi.g ..ibiibi.w w.ibiibi.. .cibiibi.. ..ibiibi.. ..pppppp..", _
  "..innnni.. g.iiiiii.g ..iiiiii.w w.iiiiii.. .iiiiiii.. w.iiiiii.. ..ibiibi..", _
  "..iiiiii.. gg.irri.gg ...innig.c c.ginni... .g.irri... ww.irri... ..iiyyii..", _
  ".gggyyggg. .gggyyggg. .gggyygggi igggyyggg. .gggyyggg. wwwgyyggg. .giyyyyig.", _
  ".gggggggg. ..gggggg.. iggggggg.. ..gggggggi ..gggggggi .wwciggggi .giooooig.", _
  ".iyyyyyyi. ..yyyyyy.. ..yyyyyy.. ..yyyyyy.. ..yyyyyy.. ..yyyyyy.. ..yyyyyy..", _
  "..gggggg.. ..gggggg.. ..gggggg.. ..gggggg.. ..gggggg.. ..gggggg.. ..gggggg..", _
  "..bb..bb.. .bb....bb. ..bb..oo.. ..oo..bb.. ..bb..bb.. ..bb..bb.. ..bb..bb..", _
  "..oo..oo.. .oo....oo. ..oo...... ......oo.. ..oo..oo.. ..oo..oo.. ..oo..oo..", _

  ".......... .......... .......... .......... .......... .......... ....ll....", _
  ".....wwww. .......... .......... .......... .......... .......... ..llllgg..", _
  ".......w.. .......... .......... .......... .......... .......... .lllrlggg.", _
  "......w... .......... .......... .......... ....w..... .......... .llllggrg.", _
  ".....wwww. ....yy.... .......... .......... .....w.... .yyy...... .lrlggggg.", _
  "...yy..... ...yyyy... ...yy.yy.. ....rr.... .......... .y.yyyyyy. ..gggrgg..", _
  "..pppp.... ...oooo... ..yyyyyyy. ..yrrrry.. ..cccccw.. .yyy..y.y. ...gggg...", _
  ".pppppp... .......... ..wwwwwww. ..yyyyyy.. ..ccccc.w. .......... ....oo....", _
  ".innnni... .......... ..ooooooo. ...oooo... ...cccww.. .......... ....oo....", _
  ".iiiiiig.. .......... ...ooooo.. ..wwwwww.. .wwwwwww.. .......... ..pppppp..", _
  "ggggyyggoo .......... .......... .......... .......... .......... ...pppp...", _
  "iggggybboo .......... .......... .......... .......... .......... ...pppp..."

FUNCTION texel AS BYTE (slice AS BYTE, row AS BYTE)
  DIM picture AS BYTE = slice / SHAPE_WIDTH
  DIM x AS BYTE = (picture MOD PICTURES_ACROSS) * (SHAPE_WIDTH + 1) + slice MOD SHAPE_WIDTH
  DIM y AS BYTE = (picture / PICTURES_ACROSS) * SHAPE_HEIGHT + row
  RETURN colour_of(MID$(sheet(y), x, 1))
END FUNCTION

FUNCTION shifted_texel AS BYTE (slice AS BYTE, row AS BYTE)
  RETURN SHL(texel(slice, row), 4)
END FUNCTION

FUNCTION any_paint AS BYTE (slice AS BYTE)
  FOR row AS BYTE = 0 TO SHAPE_HEIGHT - 1
    IF texel(slice, row) <> BLACK THEN RETURN TRUE
  NEXT
  RETURN FALSE
END FUNCTION

DIM SHARED shape_upper(SLICE_COUNT, SHAPE_HEIGHT) AS BYTE = TABLE shifted_texel
DIM SHARED shape_lower(SLICE_COUNT, SHAPE_HEIGHT) AS BYTE = TABLE texel
DIM SHARED has_paint(SLICE_COUNT) AS BYTE = TABLE any_paint
