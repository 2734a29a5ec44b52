#include "canvas.h"
#include "hardware.h"
#include "input.h"

enum { ROW_WORDS = WIDTH / 16, MAX_TEXT = 96 };

#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
const Pattern WHITE = {0}, BLACK = {FOUR(FOUR(0xFFFF))};
const Pattern GREY = {FOUR(0xAAAA, 0x5555, 0xAAAA, 0x5555)};
const Pattern TRELLIS = {0x7FFF, 0xFFFF, 0xDFFD, 0xFFFF, 0xF7F7, 0xFFFF, 0xFDDF, 0xFFFF,
                         0xFF7F, 0xFFFF, 0xFDDF, 0xFFFF, 0xF7F7, 0xFFFF, 0xDFFD, 0xFFFF};

/* With room below for the pointer to hang over the edge. */
static u16 canvas[HEIGHT + POINTER_SIZE][ROW_WORDS];
/* The areas still to be copied to the screen. The last grows to cover any overflow. */
static Rect changes[6];
static int change_count;
static Point shown_pointer;
static bool has_pointer_moved;

static void mark_changed(Rect area)
{
    int i = 0;
    while (i < change_count && i < COUNT(changes) - 1
           && (area.top > changes[i].bottom || area.bottom < changes[i].top))
        i++;
    Rect *change = &changes[i];
    if (i == change_count) {
        *change = area;
        change_count++;
    }
    *change = (Rect){min(change->top, area.top), min(change->left, area.left),
                     max(change->bottom, area.bottom), max(change->right, area.right)};
}

void fill(Rect area, const Pattern pattern)
{
    int first = area.left >> 4, between = ((area.right - 1) >> 4) - first - 1;
    u16 left_mask = 0xFFFFu >> (area.left & 15), right_mask = 0xFFFFu << (-area.right & 15);
    if (between < 0)
        left_mask &= right_mask;
    for (int y = area.top; y < area.bottom; y++) {
        u16 *word = &canvas[y][first], bits = pattern[y & 15];
        *word ^= (*word ^ bits) & left_mask;
        if (between < 0)
            continue;
        word++;
        for (short count = between; --count != -1;)
            *word++ = bits;
        *word ^= (*word ^ bits) & right_mask;
    }
    mark_changed(area);
}

static void fill_rounded(Rect area, const Pattern pattern)
{
    fill((Rect){area.top, area.left + 1, area.top + 1, area.right - 1}, pattern);
    fill((Rect){area.top + 1, area.left, area.bottom - 1, area.right}, pattern);
    fill((Rect){area.bottom - 1, area.left + 1, area.bottom, area.right - 1}, pattern);
}

void draw_panel(Rect area)
{
    fill_rounded((Rect){area.top, area.left, area.bottom + 1, area.right + 1}, BLACK);
    fill_rounded(inset(area, 1), WHITE);
}

static void stamp(int x, int y, const Row *row, short size)
{
    u16 *word = &canvas[y][x >> 4], shift = x & 15;
    bool spills = shift + size > 32;
    for (; --size != -1; row++, word += ROW_WORDS) {
        *(u32 *)word = (*(u32 *)word & ~(row->mask >> shift)) | row->ink >> shift;
        if (spills)
            word[2] = (word[2] & ~((u16)row->mask << (16 - shift))) | (u16)row->ink << (16 - shift);
    }
}

void draw_picture(int x, int y, const Row *rows, int size)
{
    stamp(x, y, rows, size);
    mark_changed(rect(x, y, size, size));
}

static const struct Glyph *glyph(const Font *font, char character)
{
    return &font->glyphs[(character < ' ' || character > '~' ? '?' : character) - ' '];
}

int text_width(const Font *font, const char *text)
{
    int width = 0;
    while (*text)
        width += glyph(font, *text++)->advance;
    return width;
}

int draw_text(int left, int y, const Font *font, const char *text)
{
    int x = left;
    for (; *text; text++) {
        const struct Glyph *letter = glyph(font, *text);
        const u16 *row = letter->rows;
        u16 *word = &canvas[y][x >> 4], shift = 16 - (x & 15);
        for (short count = font->height; --count != -1; word += ROW_WORDS)
            *(u32 *)word ^= (u32)*row++ << shift;
        x += letter->advance;
    }
    mark_changed((Rect){y, left, y + font->height, x});
    return x;
}

void draw_centred(int left, int right, int y, const Font *font, const char *text)
{
    static char fitting[MAX_TEXT + 1];
    bool is_cut = text_width(font, text) > right - left;
    int dots = is_cut ? text_width(font, "...") : 0, width = dots, length = 0;
    for (; *text && length < MAX_TEXT; text++) {
        if (width + glyph(font, *text)->advance > right - left)
            break;
        width += glyph(font, fitting[length++] = *text)->advance;
    }
    fitting[length] = 0;
    int end = draw_text((left + right - width) / 2, y, font, fitting);
    if (is_cut)
        draw_text(end, y, font, "...");
}

static char *put_number(char *end, u16 number)
{
    if (number >= 10)
        end = put_number(end, number / 10);
    *end = '0' + number % 10;
    return end + 1;
}

const char *format(const char *text, u16 first, u16 second)
{
    static char result[MAX_TEXT];
    char *end = result;
    for (u16 last = 0; *text; text++) {
        if (*text == '%') {
            end = put_number(end, last = first);
            first = second;
        } else if (*text != '~' || last != 1) {
            *end++ = *text == '~' ? 's' : *text;
        }
    }
    *end = 0;
    return result;
}

static void copy_to_screen(Rect area)
{
    int first = area.left >> 5, longs = ((min(area.right, WIDTH) - 1) >> 5) - first + 1;
    for (int y = area.top; y < min(area.bottom, HEIGHT); y++) {
        const u32 *from = (u32 *)canvas[y] + first;
        u32 *to = (u32 *)(SCREEN + y * ROW_WORDS) + first;
        for (short count = longs; --count != -1;)
            *to++ = *from++;
    }
}

/* The pointer is on the canvas only while that is copied, so it never flickers. It stays hidden
   until the mouse first moves. */
void show_frame(void)
{
    wait_for_frame();
    Point at = {pointer.y, pointer.x};
    if (at.x != shown_pointer.x || at.y != shown_pointer.y) {
        has_pointer_moved = shown_pointer.x || shown_pointer.y || has_pointer_moved;
        mark_changed(rect(shown_pointer.x, shown_pointer.y, POINTER_SIZE, POINTER_SIZE));
        mark_changed(rect(at.x, at.y, POINTER_SIZE, POINTER_SIZE));
        shown_pointer = at;
    }
    if (!change_count)
        return;
    Row arrow[POINTER_SIZE];
    u32 under[POINTER_SIZE], visible = ~0ul << max(0, at.x + 32 - WIDTH);
    for (int y = 0; y < POINTER_SIZE; y++) {
        under[y] = *(u32 *)&canvas[at.y + y][at.x >> 4];
        arrow[y] = (Row){pointer_art[y].mask & visible, pointer_art[y].ink & visible};
    }
    if (has_pointer_moved)
        stamp(at.x, at.y, arrow, POINTER_SIZE);
    while (change_count)
        copy_to_screen(changes[--change_count]);
    for (int y = 0; y < POINTER_SIZE; y++)
        *(u32 *)&canvas[at.y + y][at.x >> 4] = under[y];
}
