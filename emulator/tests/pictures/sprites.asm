; Every kind of sprite, over multicolour text: overlapping, behind the foreground, and cut by each border.
        poke $d016, $18
        place_sprites places
        poke $d010, %11000000
        poke $d017, %01010110
        poke $d01d, %10011010
        poke $d01c, %00101100
        poke $d01b, %00100101
        mark
places  dc.b 100, 100, 110, 105, 105, 90, 10, 40, 200, 230, 210, 235, 75, 150, 240, 200
