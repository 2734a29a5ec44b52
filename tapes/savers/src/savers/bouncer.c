/* Two glass balls bounce on the icon bar. The larger is twice the size, and half as fast. */

#include "desktop.h"
#include "saver.h"
#include "sound.h"

enum { LARGE = 38, TINTS = 8, CLEAR = 3, GRAVITY = 5 };

typedef struct {
    int radius;
    /* In sixteenths of a pixel. */
    int x, y, across, down, rebound;
    /* Row by row: the place that is seen, from the centre, over eight bits for the tint. */
    int *lens;
} Ball;

typedef struct {
    u8 tints[TINTS][256];
    int lenses[2][4 * (LARGE + 1) * (LARGE + 1)];
} Tables;
IN_WORKSPACE(Tables, tables);

static Ball balls[2];

/* Each row starts with half its width. */
static void make_lens(int *lens, int radius)
{
    int scale = divide(256 << 8, radius);
    for (int y = -radius; y <= radius; y++) {
        int half = *lens++ = half_chord(radius, y);
        for (int x = -half; x <= half; x++) {
            int u = x * scale >> 8, v = y * scale >> 8, out = min(256, (u * u + v * v) >> 8);
            int shrink = 120 + (out * out >> 9);
            int glint = 1100 - (((u + 100) * (u + 100) + (v + 120) * (v + 120)) >> 2);
            int rim = max(0, out - 170) * (out > 236 ? 7 : (u + v) / -64 - 4);
            int tint = CLEAR + ((max(0, glint) + rim + 16 * dither[y & 3][x & 3]) >> 8);
            int seen = (y * shrink >> 8) * WIDTH + (x * shrink >> 8);
            *lens++ = seen << 16 | clamp(tint, 0, TINTS - 1) << 8;
        }
    }
}

void start_bouncer(void)
{
    paint_desktop();
    for (int tint = 0; tint < TINTS; tint++) {
        bool is_dark = tint < CLEAR;
        make_tint(tables->tints[tint], is_dark ? 0x001144 : 0xEEFFFF,
                  is_dark ? 48 * (CLEAR - tint) : 24 + 56 * (tint - CLEAR));
    }
    balls[0] = (Ball){LARGE, 16 * 90, 16 * 60, 26, 0, 150, tables->lenses[0]};
    balls[1] = (Ball){LARGE / 2, 16 * 250, 16 * 40, -52, 0, 170, tables->lenses[1]};
    for (int number = 0; number < 2; number++)
        make_lens(balls[number].lens, balls[number].radius);
}

static void move(Ball *ball, int note)
{
    int edge = 16 * (ball->radius + 1), floor = 16 * ICON_BAR_TOP - edge;
    ball->x += ball->across;
    ball->y += ball->down += GRAVITY;
    if (ball->x < edge || ball->x > 16 * WIDTH - edge) {
        ball->across = -ball->across;
        ball->x += ball->across;
    }
    if (ball->y > floor) {
        ball->y = floor;
        ball->down = -ball->rebound;
        strike(divide(ball->x * VOICES, 16 * WIDTH), note, SHORT);
    }
}

static void draw(const Ball *ball)
{
    int centre = (ball->y >> 4) * WIDTH + (ball->x >> 4);
    const u8 *behind = backdrop + centre, *tints = tables->tints[0];
    const int *lens = ball->lens;
    for (int y = -ball->radius; y <= ball->radius; y++) {
        int half = *lens++;
        u8 *pixel = screen + centre + y * WIDTH - half;
#pragma GCC unroll 4
        for (u8 *end = pixel + 2 * half + 1; pixel < end; lens++)
            *pixel++ = tints[(*lens & 0xFF00) + behind[*lens >> 16]];
    }
}

void step_bouncer(int time)
{
    (void)time;
    draw_on_hidden_bank();
    copy(screen, backdrop, ICON_BAR_TOP * WIDTH);
    for (int number = 0; number < 2; number++) {
        move(&balls[number], 5 + 5 * number);
        draw(&balls[number]);
    }
}
