/* A fountain of 48 sparks in 8.8 fixed point, with gravity and bounces, drawn for 100 frames. */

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

#define SPARKS 48
#define RIGHT_WALL 10240
#define GROUND 5888

static int px[SPARKS], py[SPARKS], vx[SPARKS], vy[SPARKS];
static byte life[SPARKS];

static void launch(byte i)
{
    px[i] = 5120;
    py[i] = 4608;
    vx[i] = (int)(roll() & 511) - 256;
    vy[i] = -200 - (int)(roll() & 255);
    life[i] = 20 + (roll() & 31);
}

static void plot(byte i, byte glyph)
{
    CHARAT((byte)(px[i] >> 8), (byte)(py[i] >> 8)) = glyph;
}

static void fly(byte i)
{
    vy[i] += 24;
    px[i] += vx[i];
    py[i] += vy[i];
    if (py[i] >= GROUND) {
        py[i] = GROUND - 1;
        vy[i] = -(vy[i] / 2);
    }
    if (--life[i] == 0 || px[i] < 0 || px[i] >= RIGHT_WALL || py[i] < 0)
        launch(i);
}

int main(void)
{
    byte n, frame;

    seed = IO(2023);
    state = seed + 4000;
    for (n = 0; n < SPARKS; ++n)
        launch(n);

    IO(0xd7fe) = 0;
    for (frame = 0; frame < 100; ++frame) {
        for (n = 0; n < SPARKS; ++n) {
            plot(n, 32);
            fly(n);
            plot(n, life[n] > 10 ? 42 : 46);
        }
    }
    IO(0xd7fe) = 0;

    for (n = 0; n < SPARKS; ++n) {
        fold(px[n]);
        fold(py[n]);
    }
    CHARAT(0, 24) = (byte)sum1;
    CHARAT(1, 24) = sum1 >> 8;
    CHARAT(2, 24) = (byte)sum2;
    CHARAT(3, 24) = sum2 >> 8;
    IO(0xd7ff) = 0;
    return 0;
}
