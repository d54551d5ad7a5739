/* Interpret a random script for a stack machine of ten instructions, for 15,000 steps. */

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

static byte script[256];
static word stack[16], flags[8];
static byte position, depth;

static byte operand(void)
{
    return script[position++];
}

static void push(word value)
{
    depth = (depth + 1) & 15;
    stack[depth] = value;
}

static word pop(void)
{
    word value = stack[depth];

    depth = (depth - 1) & 15;
    return value;
}

static void perform(void)
{
    word top;
    byte distance;

    switch (operand()) {
    case 0:
        push(operand());
        break;
    case 1:
        push(flags[operand() & 7]);
        break;
    case 2:
        top = pop();
        flags[operand() & 7] = top;
        break;
    case 3:
        top = pop();
        stack[depth] += top;
        break;
    case 4:
        top = pop();
        stack[depth] -= top;
        break;
    case 5:
        top = pop();
        stack[depth] ^= top;
        break;
    case 6:
        push(stack[depth]);
        break;
    case 7:
        stack[depth] = (stack[depth] << 1) + 1;
        break;
    case 8:
        distance = operand();
        if ((pop() & 1) == 0)
            position += distance;
        break;
    default:
        fold(stack[depth]);
    }
}

int main(void)
{
    word n, tick;

    seed = IO(2023);
    state = seed + 4000;
    for (n = 0; n < 256; ++n)
        script[n] = (byte)roll() % 10;

    IO(0xd7fe) = 0;
    for (tick = 0; tick < 15000; ++tick)
        perform();
    IO(0xd7fe) = 0;

    for (n = 0; n < 8; ++n)
        fold(flags[n]);
    CHARAT(0, 24) = (byte)sum1;
    CHARAT(1, 24) = sum1 >> 8;
    CHARAT(2, 24) = (byte)sum2;
    CHARAT(3, 24) = sum2 >> 8;
    IO(0xd7ff) = 0;
    return 0;
}
