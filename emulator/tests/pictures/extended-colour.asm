; Extended colour text, scrolled so that a gap opens on the left and at the bottom.
        poke $d011, $58
        poke $d016, $0c
        mark
