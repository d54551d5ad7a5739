/* Flood a cave on the screen eight times, written with GOSUBs and globals in the old style. */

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

#define WALL 35

static byte pending_x[1000], pending_y[1000];
static int pending, x, y;
static byte paint;
static word filled;

static void visit(void)
{
    if (x < 0 || x > 39 || y < 0 || y > 22)
        return;
    if (CHARAT(x, y) == WALL || CHARAT(x, y) == paint)
        return;
    CHARAT(x, y) = paint;
    ++filled;
    pending_x[pending] = (byte)x;
    pending_y[pending] = (byte)y;
    ++pending;
}

static void flood(void)
{
    pending = 0;
    visit();
    while (pending != 0) {
        --pending;
        x = pending_x[pending];
        y = pending_y[pending];
        x -= 1;
        visit();
        x += 2;
        visit();
        x -= 1;
        y -= 1;
        visit();
        y += 2;
        visit();
    }
}

int main(void)
{
    word n;

    seed = IO(2023);
    state = seed + 4000;
    for (n = 0; n < 920; ++n)
        if ((roll() & 3) == 0)
            SCREEN[n] = WALL;
    SCREEN[460] = 32;

    IO(0xd7fe) = 0;
    for (paint = 1; paint <= 8; ++paint) {
        x = 20;
        y = 11;
        flood();
    }
    IO(0xd7fe) = 0;

    fold(filled);
    CHARAT(0, 24) = (byte)sum1;
    CHARAT(1, 24) = sum1 >> 8;
    CHARAT(2, 24) = (byte)sum2;
    CHARAT(3, 24) = sum2 >> 8;
    IO(0xd7ff) = 0;
    return 0;
}
