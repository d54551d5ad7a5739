' WAIT returns when (PEEK(address) XOR flip) AND mask is not zero.
DIM address AS WORD
DIM k AS BYTE
POKE $C000, %0101
WAIT $C000, 4 : PRINT "set"
WAIT $C000, 2, 2 : PRINT "clear"
address = $C000
WAIT address, 3, 1 + 2 : PRINT "either"
' The system interrupt counts the jiffy clock up.
POKE $A2, 0
WAIT $A2, 16
k = PEEK($A2)
PRINT k >= 16 AND k < 19
GET k
PRINT k
POKE 631, 65 : POKE 632, 66 : POKE 198, 2
WAIT 198, 2
GET k : PRINT k, PEEK(198)
GET k : PRINT k, PEEK(198)
