' The third overlaps the second, so it comes after the loop.
MEMSET 1024, 22, 1
MEMSET 1064, 22, 2
MEMSET 1070, 22, 3
