/* Shows each saver in turn. */

#include "desktop.h"
#include "keyboard.h"
#include "paint.h"
#include "saver.h"
#include "sound.h"

enum { SAVERS = 12, FRAMES_EACH = 20 * 50 };

typedef struct {
    char name[16];
    Depth depth;
    int frames_a_step;
    void (*start)(void);
    void (*step)(int time);
} Saver;

__attribute__((section(".list"), used)) static const Saver savers[SAVERS] = {
    {"SpotLight", COLOURS_256, 2, start_spotlight, step_spotlight},
    {"Stars", COLOURS_16, 1, start_stars, step_stars},
    {"Goldfish", COLOURS_256, 2, start_goldfish, step_goldfish},
    {"Drip", COLOURS_256, 1, start_drip, step_drip},
    {"Lines", COLOURS_16, 1, start_lines, step_lines},
    {"Mandelbrot", COLOURS_16, 1, start_mandelbrot, step_mandelbrot},
    {"Bouncer", COLOURS_256, 2, start_bouncer, step_bouncer},
    {"Swarm", COLOURS_16, 1, start_swarm, step_swarm},
    {"Kalido", COLOURS_256, 2, start_kalido, step_kalido},
    {"Puzzle", COLOURS_256, 1, start_puzzle, step_puzzle},
    {"Rings", COLOURS_16, 2, start_rings, step_rings},
    {"Zoomer", COLOURS_256, 3, start_zoomer, step_zoomer},
};

/* Counted from 1. If there is one, it is held from the start. */
extern const int chosen_saver;

u32 workspace[];

__attribute__((section(".bss.show"))) struct {
    int saver;
    int steps;
    /* The steps that took more frames than they should. */
    int late_steps;
    bool is_held;
} show;

static int after(int saver)
{
    return saver == SAVERS - 1 ? 0 : saver + 1;
}

/* Returns the saver that the keys have chosen. */
static int handle_keys(int saver)
{
    for (int key; (key = take_key()) != NO_KEY;) {
        switch (key) {
        case KEY_SPACE:
        case KEY_RETURN:
        case KEY_RIGHT:
        case KEY_SELECT:
            saver = after(saver);
            break;
        case KEY_LEFT:
        case KEY_ADJUST:
            saver = (saver ? saver : SAVERS) - 1;
            break;
        case KEY_F1 ... KEY_F12:
            saver = key - KEY_F1;
            break;
        case KEY_H:
            show.is_held = !show.is_held;
            show_label(show.is_held ? "Held" : "Moving on");
            break;
        case KEY_M:
            is_muted = !is_muted;
            show_label(is_muted ? "Sound off" : "Sound on");
            break;
        }
    }
    return saver;
}

/* Runs a saver, and returns the number of the next. */
static int run(const Saver *saver)
{
    set_depth(saver->depth);
    clear(backdrop, sizeof backdrop);
    canvas = backdrop;
    saver->start();
    show_label(saver->name);
    open_blinds();
    for (int end = frames + FRAMES_EACH; show.is_held || frames - end < 0; show.steps++) {
        int due = frames + saver->frames_a_step, wanted = handle_keys(show.saver);
        if (wanted != show.saver)
            return wanted;
        saver->step(show.steps);
        show.late_steps += frames - due >= 0;
        while (frames - due < -1)
            continue;
        show_screen();
        wait_for_frame();
    }
    return after(show.saver);
}

int main(void)
{
    make_sines();
    show.is_held = chosen_saver != 0;
    show.saver = chosen_saver - show.is_held;
    for (;;) {
        int next = run(&savers[show.saver]);
        strike(1, 5 + (next >> 1), SHORT);
        strike(2, 7 + (next >> 1) + (next & 1), SHORT);
        close_blinds();
        show.saver = handle_keys(next);
        show.steps = show.late_steps = 0;
    }
}
