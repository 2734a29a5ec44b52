/* Two sets of rings drift across each other, and interfere like ripples.

   Each has heights from 0 to 7, so one addition sums eight pixels. */

#include "saver.h"

enum {
    ROAM_X = 96,
    ROAM_Y = 64,
    HALF_WIDTH = WIDTH / 2 + ROAM_X,
    HALF_HEIGHT = HEIGHT / 2 + ROAM_Y
};
enum { ROW_WORDS = 2 * HALF_WIDTH / 8, MAX_REACH = 4 * 330 };

typedef struct {
    u32 rings[2 * HALF_HEIGHT + 1][ROW_WORDS];
    /* In sixteenths, for each quarter of a pixel from the centre. */
    u8 heights[MAX_REACH];
} Tables;
IN_WORKSPACE(Tables, tables);

static void make_rings(void)
{
    for (int reach = 0; reach < MAX_REACH; reach++)
        tables->heights[reach] = 56 + cosine(11 * reach - (reach * reach >> 9), 56 - reach / 64);
    for (int y = 0; y < HALF_HEIGHT; y++) {
        u32 *row = tables->rings[HALF_HEIGHT + y], left = 0, right = 0;
        /* `excess` is by how much the square of the distance passes that of `reach`. */
        for (int x = 0, reach = 4 * y, excess = 0; x < HALF_WIDTH; excess += 32 * x++ + 16) {
            for (; excess > reach; reach++)
                excess -= 2 * reach + 1;
            u32 height = (tables->heights[reach] + dither[y & 3][x & 3]) >> 4;
            left = left << 4 | height;
            right = right >> 4 | height << 28;
            if ((x & 7) == 7) {
                row[ROW_WORDS / 2 + x / 8] = right;
                row[ROW_WORDS / 2 - 1 - x / 8] = left;
            }
        }
        copy(tables->rings[HALF_HEIGHT - 1 - y], row, sizeof tables->rings[0]);
    }
}

static void draw(u32 *out, int time)
{
    int x1 = ROAM_X + sine(5 * time + 200, ROAM_X - 1), y1 = ROAM_Y + sine(3 * time, ROAM_Y - 1);
    int x2 = ROAM_X - sine(3 * time + 150, ROAM_X - 1),
        y2 = ROAM_Y + sine(4 * time + 600, ROAM_Y - 1);
    int shift1 = 4 * (x1 & 7), shift2 = 4 * (x2 & 7);
    for (int y = 0; y < HEIGHT; y++) {
        const u32 *one = &tables->rings[y1 + y][x1 >> 3], *two = &tables->rings[y2 + y][x2 >> 3];
        u32 a = *one++, b = *two++;
#pragma GCC unroll 40
        for (int word = 0; word < WIDTH / 8; word++) {
            u32 sum = (a >> shift1) + (b >> shift2);
            a = *one++, b = *two++;
            *out++ = sum + (((a << (28 - shift1)) + (b << (28 - shift2))) << 4);
        }
    }
}

static void colour(int time)
{
    Colour body = hue(560 + time), crest = hue(440 + time);
    const Colour ramp[] = {BLACK, mix(body, BLACK, 176), mix(body, BLACK, 48),
                           mix(crest, WHITE, 64), WHITE};
    for (int height = 0; height < 15; height++)
        set_colour(height, GRADIENT(ramp, 73 * height));
}

void start_rings(void)
{
    make_rings();
    colour(0);
    draw((u32 *)backdrop, 0);
}

void step_rings(int time)
{
    draw_on_hidden_bank();
    draw((u32 *)screen, time);
    colour(time);
}
