DIM s$ AS STRING * 80
INPUT "> "; s$
PRINT LEN(s$) : PRINT s$
PRINT "name: default"; : LOCATE 6, CSRLIN()
INPUT s$
PRINT "["; s$; "]"
INPUT "prompt:"; s$
PRINT "["; s$; "]"
INPUT s$
PRINT "["; s$; "]"; LEN(s$)
