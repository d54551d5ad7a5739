' The rare arm reads the word where it lies, so that the common path need not keep a copy.
DIM xs(8) AS INT
DIM i AS BYTE
i = PEEK(1024) AND 7
xs(i) = xs(i) + 5
IF PEEK(1025) = 1 THEN xs(i) = 300 - xs(i)
