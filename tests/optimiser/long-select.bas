' Rows of tests long enough for a binary search and for a jump table, with gaps, and masks by table.
SUB sparse(n AS BYTE) STATIC
  SELECT CASE n
    CASE 9 : PRINT "a";
    CASE 1, 2 : PRINT "b";
    CASE 200 : PRINT "c";
    CASE 4 : PRINT "d";
    CASE 0 : PRINT "e";
    CASE 5 : PRINT "f";
    CASE 4 : PRINT "x";
    CASE ELSE : PRINT ".";
  END SELECT
END SUB

SUB dense(n AS BYTE) STATIC
  SELECT CASE n
    CASE 1, 3, 5, 7, 9 : PRINT "o";
    CASE 2, 4, 6, 8, 10 : PRINT "e";
    CASE 17, 16, 15, 14, 12 : PRINT "t";
    CASE ELSE : PRINT ".";
  END SELECT
END SUB

last = PEEK(2023) - 12
FOR i AS BYTE = 0 TO last : CALL sparse(i) : NEXT i
CALL sparse(last * 10) : PRINT ""
FOR i = 0 TO last : CALL dense(i) : NEXT i
CALL dense(last * 10) : PRINT ""
FOR i = 5 TO last - 10 : PRINT SHL(1, i AND 7); " "; SHR($8000, i AND 15); " "; : NEXT i
