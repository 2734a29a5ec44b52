/* Views of the set, which sharpen as they are worked out, while the palette cycles.

   A cell whose four corners agree is taken to be plain. Squares come from a table, which is faster
   than the ARM2's multiplier. */

#include "saver.h"
#include "sparks.h"

enum { ONE = 1 << 13, LIMIT = 80, INKS = 15, MAX_CELL = 16, FRAMES_TO_ADMIRE = 200 };
/* Work is reckoned roughly in cycles, and this much fits in a frame. */
enum { BATCH = 68000 };

typedef struct {
    int x, y, pixel;
} View;

typedef struct {
    int squares[4 * ONE];
    u8 counts[HEIGHT + 2 * MAX_CELL + 1][WIDTH + 2 * MAX_CELL];
    u8 inks[LIMIT + 1];
} Tables;
IN_WORKSPACE(Tables, tables);

static const View views[] = {
    {-0.68 * ONE, 0, 80},
    {-0.12 * ONE, -0.93 * ONE, 9},
    {-1.765 * ONE, 0, 2},
    {-0.58 * ONE, -0.64 * ONE, 5},
};

static const View *view;
/* The cell to be split next. With a size of 1 the view is done. */
static int cell_x, cell_y, cell_size;
static int rest, work;

static int escape_time(int real, int imaginary)
{
    const int *squares = tables->squares;
    int x = real, y = imaginary, count = 0;
    for (; count < LIMIT; count++) {
        int across = abs(x), up = abs(y);
        if ((across | up) >= 2 * ONE)
            break;
        int xx = squares[across], yy = squares[up];
        if (xx + yy >= 4 * ONE)
            break;
        y = squares[abs(x + y)] - xx - yy + imaginary;
        x = xx - yy + real;
    }
    return count;
}

static void work_out(int x, int y, int size)
{
    int real = view->x + (x - WIDTH / 2) * view->pixel;
    int count = escape_time(real, view->y + (y - HEIGHT / 2) * view->pixel);
    int ink = tables->inks[count];
    tables->counts[y][x] = count;
    work += 100 + 28 * count + 8 * size * size;
    if (x >= WIDTH || y >= HEIGHT)
        return;
    if (size == 1)
        plot(screen, x, y, ink);
    for (int row = y; row < y + size; row++) {
        for (int pair = 0; pair < size / 2; pair++)
            pair_at(screen, x, row)[pair] = 0x11 * ink;
    }
}

static void split(int x, int y, int size)
{
    u8 *top = &tables->counts[y][x], *bottom = &tables->counts[y + size][x];
    int half = size / 2;
    work += 80;
    if (size > MAX_CELL) {
        work_out(x, y, half);
    } else if (*top == top[size] && *top == *bottom && *top == bottom[size]) {
        top[half] = tables->counts[y + half][x] = tables->counts[y + half][x + half] = *top;
        return;
    }
    work_out(x + half, y, half);
    work_out(x, y + half, half);
    work_out(x + half, y + half, half);
}

static void turn_to(const View *next)
{
    view = next;
    cell_x = cell_y = 0;
    cell_size = 2 * MAX_CELL;
    rest = FRAMES_TO_ADMIRE;
}

void start_mandelbrot(void)
{
    for (u32 value = 0, square = ONE / 2; value < 4 * ONE; square += 2 * value++ + 1)
        tables->squares[value] = square / ONE;
    /* Bands widen towards the set, where they would be too thin to see. */
    for (int count = 0; count < LIMIT; count++) {
        int band = count < 24 ? count : 12 + count / 2;
        tables->inks[count] = 1 + band - INKS * divide(band, INKS);
    }
    tables->inks[LIMIT] = 0;
    turn_to(views);
}

void step_mandelbrot(int time)
{
    static const Colour cycle[] = {0x111155, 0x2255BB, 0x66BBEE, 0xFFFFEE, 0xFFCC44,
                                   0xEE7711, 0x992244, 0x441155, 0x111155};
    for (int ink = 0; ink < INKS; ink++)
        set_colour(1 + ink, GRADIENT(cycle, (ink * (2048 / INKS) - 10 * time) & 2047));
    if (cell_size == 1 && --rest == 0)
        turn_to(view == &views[COUNT(views) - 1] ? views : view + 1);
    for (work = 0; cell_size > 1 && work < BATCH;) {
        split(cell_x, cell_y, cell_size);
        if ((cell_x += cell_size) <= WIDTH)
            continue;
        cell_x = 0;
        if ((cell_y += cell_size) > HEIGHT) {
            cell_y = 0;
            cell_size /= 2;
        }
    }
}
