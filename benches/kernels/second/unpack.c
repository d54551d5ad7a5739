/* Pack a level of 2,000 cells into runs and literals, and unpack it again, six times over. */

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

#define CELLS 2000

static byte level[CELLS], packed[4000];
static word source, target, length;

static void emit(byte value)
{
    packed[target++] = value;
}

static byte fetch(void)
{
    return packed[source++];
}

static void pack(void)
{
    byte value, count;

    source = 0;
    target = 0;
    while (source < CELLS) {
        value = level[source];
        count = 0;
        do {
            ++count;
            ++source;
        } while (source != CELLS && count != 127 && level[source] == value);
        if (count > 1)
            emit(count | 128);
        emit(value);
    }
    emit(128);
    length = target;
}

static void unpack(byte shade)
{
    byte code, value, i;

    source = 0;
    target = 0;
    while ((code = fetch()) != 128) {
        if (code < 128) {
            level[target++] = code ^ shade;
        } else {
            value = fetch() ^ shade;
            for (i = 0; i < (code & 127); ++i)
                level[target++] = value;
        }
    }
}

int main(void)
{
    byte turn, tile = 0;
    word n;

    seed = IO(2023);
    state = seed + 4000;
    for (n = 0; n < CELLS; ++n) {
        if ((roll() & 3) == 0)
            tile = roll() & 63;
        level[n] = tile;
    }

    IO(0xd7fe) = 0;
    for (turn = 1; turn <= 6; ++turn) {
        pack();
        unpack(turn);
    }
    IO(0xd7fe) = 0;

    for (n = 0; n < CELLS; ++n)
        fold(level[n]);
    fold(length);
    CHARAT(0, 24) = (byte)sum1;
    CHARAT(1, 24) = sum1 >> 8;
    CHARAT(2, 24) = (byte)sum2;
    CHARAT(3, 24) = sum2 >> 8;
    IO(0xd7ff) = 0;
    return 0;
}
