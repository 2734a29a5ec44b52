/* Strings of beads in a kaleidoscope of six mirrors, to the sound of a musical box. */

#include "paint.h"
#include "saver.h"
#include "sound.h"

enum { MIRRORS = 6, PENS = 2, MAX_RADIUS = 9, STEPS_A_NOTE = 7 };

typedef struct {
    u8 pixels[(2 * MAX_RADIUS + 1) * WIDTH];
} Sheet;
IN_WORKSPACE(Sheet, sheet);

static int start;

void start_kalido(void)
{
    start = random(0, 4000);
}

static void thread_bead(int time)
{
    int reach = 96 + sine(3 * time, 74) + sine(11 * time, 22);
    int angle = time + sine(7 * time, 60),
        radius = clamp(3 + reach / 32 + sine(19 * time, 2), 2, MAX_RADIUS);
    clear(sheet, sizeof *sheet);
    canvas = sheet->pixels;
    ball(hue(3 * time), radius, radius, radius);
    canvas = screen;
    Sprite bead = {sheet->pixels, 2 * radius + 1, 2 * radius + 1};
    for (int mirror = 0; mirror < MIRRORS; mirror++) {
        int turned = angle + (mirror * (16 * TURN / MIRRORS) >> 4);
        int x = sine(turned, reach), top = HEIGHT / 2 + cosine(turned, reach) - radius;
        stamp(bead, WIDTH / 2 + x - radius, top);
        stamp(bead, WIDTH / 2 - x - radius, top);
    }
}

static void play(int beat)
{
    static const u8 roots[] = {0, 4, 1, 3}, figure[] = {0, 3, 5, 7, 8, 7, 5, 3};
    strike(beat & (VOICES - 1), roots[beat >> 4 & 3] + figure[beat & 7] + (beat >> 3 & beat & 1),
           RINGING);
}

void step_kalido(int time)
{
    for (int pen = 0; pen < PENS; pen++)
        thread_bead(start + time + 470 * pen);
    int beat = divide(time, STEPS_A_NOTE);
    if (time == beat * STEPS_A_NOTE)
        play(beat);
}
