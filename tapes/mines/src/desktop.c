#include "desktop.h"

enum { MAX_PLANES = 8, MAX_PENS_TO_TRY = 16 };

struct Desktop desktop;

/* How well a colour of 4-bit levels would serve. */
static int suitability(enum Colour colour, uint32_t rgb)
{
    int red = rgb >> 8 & 15, green = rgb >> 4 & 15, blue = rgb & 15;
    int brightest = max(red, max(green, blue)), darkest = min(red, min(green, blue));
    int vividness = brightest - darkest, brightness = red + green + blue;

    switch (colour) {
    case WHITE:
        return brightness - vividness;
    case BLACK:
        return -brightness - vividness;
    case RED:
        return 4 * vividness + red;
    default:
        return -4 * vividness - max(brightness - 30, 30 - brightness);
    }
}

/* Gives each colour the best pen that is left, the most important first. */
static void find_pens(int count)
{
    static const uint8_t ORDER[] = {BLACK, WHITE, RED, BACKGROUND};
    uint16_t taken = 0;

    for (int turn = 0; turn < min(COLOURS, count); turn++) {
        int best = INT16_MIN;
        for (int pen = 0; pen < count; pen++) {
            int score = suitability(ORDER[turn], GetRGB4(desktop.screen.view_port.colour_map, pen));
            if (!(taken >> pen & 1) && score > best) {
                best = score;
                desktop.pens[ORDER[turn]] = pen;
            }
        }
        taken |= 1 << desktop.pens[ORDER[turn]];
    }
    if (count < COLOURS) {
        desktop.pens[BACKGROUND] = desktop.pens[WHITE];
        desktop.pens[RED] = desktop.pens[BLACK];
    }
}

static void choose_pens(void)
{
    int count = 1 << min(desktop.screen.rast_port.bitmap->depth, MAX_PLANES);

    /* The colours are numbered as Workbench 1.3 has them. */
    for (int colour = 0; colour < COLOURS; colour++)
        desktop.pens[colour] = colour & (count - 1);
    if (colour_choices.automatic)
        find_pens(min(count, MAX_PENS_TO_TRY));
    for (int colour = 0; colour < COLOURS; colour++)
        if (colour_choices.pens[colour] >= 0)
            desktop.pens[colour] = colour_choices.pens[colour] & (count - 1);
}

bool read_desktop(void)
{
    struct Screen *screen = &desktop.screen;

    if (!GetScreenData(screen, sizeof *screen, WBENCHSCREEN, NULL))
        return false;
    desktop.font = screen->rast_port.font;
    desktop.stretch = screen->view_port.modes & MODE_INTERLACED ? 2 : 1;
    choose_pens();
    return true;
}

int title_height(void)
{
    return desktop.screen.border_top + desktop.font->height + 1;
}

int text_width(const char *text)
{
    return TextLength(&desktop.screen.rast_port, text, strlen(text));
}

struct Window *open_window(struct NewWindow *plan)
{
    plan->width = min(plan->width, desktop.screen.width);
    plan->height = min(plan->height, desktop.screen.height);
    plan->left = (desktop.screen.width - plan->width) / 2;
    plan->top = (desktop.screen.height - plan->height) / 2;
    plan->block_pen = 1;
    plan->flags |= ACTIVATE | NOCAREREFRESH;
    plan->screen_type = WBENCHSCREEN;

    struct Window *window = OpenWindow(plan);
    if (window) {
        SetFont(window->rast_port, desktop.font);
        SetDrMd(window->rast_port, JAM1);
    } else {
        DisplayBeep(NULL);
    }
    return window;
}

struct Box inside_of(const struct Window *window)
{
    return (struct Box){window->border_left, window->border_top,
                        window->width - window->border_left - window->border_right,
                        window->height - window->border_top - window->border_bottom};
}

struct IntuiMessage next_event(struct Window *window)
{
    struct IntuiMessage *message;

    while (!(message = GetMsg(window->user_port)))
        WaitPort(window->user_port);
    struct IntuiMessage event = *message;
    ReplyMsg(&message->message);
    return event;
}

void fill(struct Window *window, struct Box box, enum Colour colour)
{
    SetAPen(window->rast_port, desktop.pens[colour]);
    RectFill(window->rast_port, box.left, box.top, box.left + box.width - 1,
             box.top + box.height - 1);
}

static void draw_frame(struct Window *window, struct Box box, enum Colour lit, enum Colour shaded)
{
    struct RastPort *port = window->rast_port;
    int left = box.left - 2, right = box.left + box.width + 1;
    int top = box.top - 1, bottom = box.top + box.height;

    SetAPen(port, desktop.pens[lit]);
    RectFill(port, left, top, right, top);
    RectFill(port, left, top, left + 1, bottom);
    SetAPen(port, desktop.pens[shaded]);
    RectFill(port, left + 1, bottom, right, bottom);
    RectFill(port, right - 1, top + 1, right, bottom);
}

void draw_raised_frame(struct Window *window, struct Box box)
{
    draw_frame(window, box, WHITE, BLACK);
}

void draw_sunken_frame(struct Window *window, struct Box box)
{
    draw_frame(window, box, BLACK, WHITE);
}

bool draw_text(struct Window *window, struct Box box, const char *text, enum Colour colour)
{
    struct RastPort *port = window->rast_port;
    int length = strlen(text), width;

    while ((width = TextLength(port, text, length)) > box.width && length)
        length--;
    SetAPen(port, desktop.pens[colour]);
    Move(port, box.left + (box.width - width) / 2,
         box.top + (box.height - desktop.font->height + 1) / 2 + desktop.font->baseline);
    Text(port, text, length);
    return !text[length];
}

static char *append_number(char *end, unsigned number)
{
    if (number >= 10)
        end = append_number(end, number / 10);
    *end = '0' + number % 10;
    return end + 1;
}

const char *with_numbers(const char *pattern, int first, int second, int third)
{
    static char text[80];
    const int *number = (int[]){first, second, third};
    char *end = text;

    for (; *pattern; pattern++) {
        if (*pattern == '#')
            end = append_number(end, *number++);
        else
            *end++ = *pattern;
    }
    *end = '\0';
    return text;
}
