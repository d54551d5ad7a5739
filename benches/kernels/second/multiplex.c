/* Move 32 sprites, sort them by height and deal them out to eight hardware sprites, for 150 frames. */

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

#define ACTORS 32

static word across[ACTORS];
static byte down[ACTORS], speed[ACTORS], order[ACTORS];
static byte shown_x[ACTORS], shown_y[ACTORS], shown_high[ACTORS];
static byte shown;
static word dropped;

static void advance(void)
{
    byte i;

    for (i = 0; i < ACTORS; ++i) {
        down[i] += speed[i];
        across[i] += 3;
        if (across[i] >= 344)
            across[i] = 0;
    }
}

static void arrange(void)
{
    byte i, j, actor;

    for (i = 1; i < ACTORS; ++i) {
        actor = order[i];
        for (j = i; j > 0 && down[order[j - 1]] > down[actor]; --j)
            order[j] = order[j - 1];
        order[j] = actor;
    }
}

static void deal(void)
{
    byte i, actor, mask, high = 0;

    shown = 0;
    for (i = 0; i < ACTORS; ++i) {
        actor = order[i];
        if (down[actor] < 30 || down[actor] > 249)
            continue;
        if (shown >= 8 && (byte)(down[actor] - shown_y[shown - 8]) < 42) {
            ++dropped;
            continue;
        }
        mask = 1 << (shown & 7);
        if (across[actor] > 255)
            high |= mask;
        else
            high &= ~mask;
        shown_x[shown] = (byte)across[actor];
        shown_y[shown] = down[actor];
        shown_high[shown] = high;
        ++shown;
    }
}

int main(void)
{
    byte n, frame;

    seed = IO(2023);
    state = seed + 4000;
    for (n = 0; n < ACTORS; ++n) {
        across[n] = roll() & 255;
        down[n] = (byte)roll();
        speed[n] = (byte)(roll() & 7) - 3;
        order[n] = n;
    }

    IO(0xd7fe) = 0;
    for (frame = 0; frame < 150; ++frame) {
        advance();
        arrange();
        deal();
    }
    IO(0xd7fe) = 0;

    for (n = 0; n < shown; ++n) {
        fold(shown_x[n]);
        fold(shown_y[n]);
        fold(shown_high[n]);
    }
    fold(dropped);
    CHARAT(0, 24) = (byte)sum1;
    CHARAT(1, 24) = sum1 >> 8;
    CHARAT(2, 24) = (byte)sum2;
    CHARAT(3, 24) = sum2 >> 8;
    IO(0xd7ff) = 0;
    return 0;
}
