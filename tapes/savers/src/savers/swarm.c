/* Fireflies chase their queen over a meadow at dusk. The sky is one colour, changed as the beam
   goes down. */

#include "saver.h"
#include "sparks.h"

enum { FLIES = 56, TAIL = 12, MAX_SPEED = 480 };
enum { GRASS = 0, FAR_HILLS = 2, NEAR_HILLS, CRATERS, MOON, EMBER, FLAME = 15 };

typedef struct {
    /* In 256ths of a pixel. */
    int x, y, across, down, keenness;
    int tail[16][2];
} Fly;

static Fly flies[FLIES];

static void rise(int x, int top, int bottom, int colour)
{
    for (int y = top; y < bottom && (u32)x < WIDTH; y++)
        plot(backdrop, x, y, colour);
}

static void paint_fir(int x, int ground, int height)
{
    for (int down = 0; down < height; down++) {
        for (int half = down / 8 + (down & 7) * (down + 16) / 128, at = -half; at <= half; at++)
            rise(x + at, ground - height + down, ground - height + down + 1, GRASS);
    }
}

static void paint_meadow(void)
{
    for (int at = 0; at < HEIGHT * COLOURS_16; at += 4)
        *(u32 *)(backdrop + at) = 0x11111111 * SKY;
    for (int star = 0; star < 40; star++)
        plot(backdrop, random(0, WIDTH - 1), random(0, 110), CRATERS);
    for (int y = -18; y <= 18; y++) {
        for (int half = half_chord(18, y), x = -half; x <= half; x++) {
            bool is_dark = noise(x + 40, y + 64, 3) + 5 * dither[y & 3][x & 3] > 200;
            plot(backdrop, 252 + x, 48 + y, is_dark ? CRATERS : MOON);
        }
    }
    for (int x = 0; x < WIDTH; x++) {
        int far = 214 - noise(x, 0, 6) / 8 - noise(x, 0, 4) / 32,
            near = 228 - noise(x, 320, 6) / 16;
        rise(x, far, near, FAR_HILLS);
        rise(x, near, 246, NEAR_HILLS);
        rise(x, 244 - noise(x, 0, 5) / 32 - random(0, 2) * random(0, 4), HEIGHT, GRASS);
    }
    paint_fir(22, 244, 120);
    paint_fir(52, 244, 80);
    paint_fir(296, 244, 72);
}

void start_swarm(void)
{
    static const Colour sky[] = {0x000022, 0x000033, 0x000044, 0x110044, 0x111155, 0x221155,
                                 0x221166, 0x332266, 0x442266, 0x552277, 0x663377, 0x773377,
                                 0x884477, 0xAA4466, 0xCC5566, 0xEE7755, 0xFF9955, 0xFFBB66};
    static const Colour glow[] = {0x664455, 0xCC6622, 0xEEBB22, 0xDDFF55, 0xFFFFEE};
    for (int band = 0; band < SKY_BANDS; band++)
        set_sky(band, sky[min(COUNT(sky) - 1, band * (band + 36) / 256)]);
    set_colour(FAR_HILLS, 0x332255);
    set_colour(NEAR_HILLS, 0x111133);
    set_colour(CRATERS, 0xAAAACC);
    set_colour(MOON, 0xEEEEDD);
    for (int entry = EMBER; entry <= FLAME; entry++)
        set_colour(entry, GRADIENT(glow, (entry - EMBER) * 114));
    paint_meadow();
    for (Fly *fly = flies; fly < flies + FLIES; fly++) {
        clear(fly->tail, sizeof fly->tail);
        fly->x = random(0, WIDTH) << 8, fly->y = (HEIGHT + random(0, 100)) << 8;
        fly->across = fly->down = 0;
        fly->keenness = random(7, 22);
    }
}

static int steer(int speed, int distance, int keenness)
{
    return clamp(speed + (distance > 0 ? keenness : -keenness) + random(-40, 40), -MAX_SPEED,
                 MAX_SPEED);
}

void step_swarm(int time)
{
    int x = WIDTH / 2 + sine(2 * time, 90) + sine(5 * time, 30);
    int y = 132 + sine(3 * time + 200, 56) + cosine(7 * time, 20);
    clear_sparks();
    for (Fly *fly = flies; fly < flies + FLIES; fly++) {
        fly->x += fly->across = steer(fly->across, (x << 8) - fly->x, fly->keenness);
        fly->y += fly->down = steer(fly->down, (y << 8) - fly->y, fly->keenness);
        fly->tail[time & 15][0] = fly->x >> 8;
        fly->tail[time & 15][1] = fly->y >> 8;
        flare(fly->x >> 8, fly->y >> 8, FLAME, FLAME - 4);
        for (int age = 2; age < min(TAIL, time); age++) {
            const int *place = fly->tail[(time - age) & 15];
            spark(place[0], place[1], EMBER + TAIL - 1 - age);
        }
    }
    for (int corner = 0; corner < 4; corner++)
        flare(x + (corner & 1), y + corner / 2, FLAME, FLAME - 1);
}
