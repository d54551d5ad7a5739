/* Scroll 20 rows to the left 90 times, and draw each new column from a map of 4x4 tiles. */

typedef unsigned char byte;
typedef unsigned int word;

#define SCREEN ((byte *)0x0400)
#define CHARAT(x, y) SCREEN[(y) * 40 + (x)]

/* Oscar64 moves plain stores across volatile ones unless told not to. */
#ifdef __OSCAR64C__
#define IO(address) (*(volatile __memmap byte *)(address))
#else
#define IO(address) (*(volatile byte *)(address))
#endif

static byte seed;
static word sum1, sum2;

static void fold(word v)
{
    sum1 += v;
    sum2 += sum1;
}

static word state;

static word roll(void)
{
    state ^= state << 7;
    state ^= state >> 9;
    state ^= state << 8;
    return state;
}

static byte tiles[16][16];
static byte world[5][64];
static word camera;

static void slide(void)
{
    byte *cell = SCREEN;
    byte x, y;

    for (y = 0; y < 20; ++y) {
        for (x = 0; x < 39; ++x)
            cell[x] = cell[x + 1];
        cell += 40;
    }
}

static void edge(void)
{
    byte column = (camera >> 2) & 63, within = camera & 3;
    byte y, tile;

    for (y = 0; y < 20; ++y) {
        tile = world[y / 4][column];
        CHARAT(39, y) = tiles[tile][(y & 3) * 4 + within];
    }
}

int main(void)
{
    byte n, m, frame;

    seed = IO(2023);
    state = seed + 4000;
    for (n = 0; n < 16; ++n)
        for (m = 0; m < 16; ++m)
            tiles[n][m] = roll() & 63;
    for (n = 0; n < 5; ++n)
        for (m = 0; m < 64; ++m)
            world[n][m] = roll() & 15;
    camera = seed + 168;

    IO(0xd7fe) = 0;
    for (frame = 0; frame < 90; ++frame) {
        slide();
        edge();
        ++camera;
    }
    IO(0xd7fe) = 0;

    fold(camera);
    CHARAT(0, 24) = (byte)sum1;
    CHARAT(1, 24) = sum1 >> 8;
    CHARAT(2, 24) = (byte)sum2;
    CHARAT(3, 24) = sum2 >> 8;
    IO(0xd7ff) = 0;
    return 0;
}
