; A high-resolution bitmap, scrolled.
        poke $d011, $3c
        poke $d016, $0b
        mark
