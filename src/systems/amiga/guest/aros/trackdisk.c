/*
 * Two faults of AROS's trackdisk.device. It serves requests in order from one queue, so each is
 * mended by a request of ours that is put before the program's.
 *
 * It has one track buffer for all drives. It holds a written track there for up to 2.5 seconds, and
 * drops it if another drive is used meanwhile. So the written drive is updated first.
 *
 * The build of 2026 also keeps the last four tracks that it read, and still gives them out after a
 * change of disk. Any write makes it forget them, even one of no bytes.
 */
#include "patches.h"

enum { BEGIN_IO = -30, CMD_READ = 2, CMD_UPDATE = 4, TDF_EXTCOM = 0x8000 };
/* Two may wait before another's request, and there are four file systems and a program. */
enum { MAX_REQUESTS = 10 };

struct IOExtTD {
    struct IORequest request;
    uint32_t unused[6];
};

struct TDU_PublicUnit {
    uint8_t unused[60];
    uint32_t changes;
};

/* In glue.s. It calls note_request, and then the function that it replaced. */
void watch_begin_io(void);
void *real_begin_io;

static struct IOExtTD requests[MAX_REQUESTS];

/* A request with no reply port is only marked as free when it is done. */
static void send(struct Library *device, uintptr_t unit, uint16_t command)
{
    for (int n = 0; n < MAX_REQUESTS; n++) {
        struct IORequest *request = &requests[n].request;
        if (request->message.node.type != NT_MESSAGE) {
            *request = (struct IORequest){.message.length = sizeof *requests,
                                          .device = device,
                                          .unit = unit,
                                          .command = command};
            BeginIO(request);
            return;
        }
    }
}

static void update_written_drive(const struct IORequest *request, uint16_t command)
{
    static uintptr_t written_unit;
    uintptr_t unit = written_unit;

    if (unit && unit != request->unit) {
        written_unit = 0;
        send(request->device, unit, CMD_UPDATE);
    }
    if (command == CMD_WRITE)
        written_unit = request->unit;
}

static void forget_old_tracks(const struct IORequest *read)
{
    static uintptr_t last_unit;
    static uint32_t last_changes;
    uint32_t changes = ((struct TDU_PublicUnit *)read->unit)->changes;

    if (read->unit != last_unit || changes != last_changes)
        send(read->device, read->unit, CMD_WRITE);
    last_unit = read->unit;
    last_changes = changes;
}

void note_request(const struct IORequest *request)
{
    uint16_t command = request->command & ~TDF_EXTCOM;

    update_written_drive(request, command);
    if (command == CMD_READ)
        forget_old_tracks(request);
}

void patch_trackdisk(void)
{
    static struct IOExtTD opener = {.request.message.length = sizeof opener};

    if (!OpenDevice("trackdisk.device", 0, &opener.request, 0)) {
        Forbid();
        real_begin_io = SetFunction(opener.request.device, BEGIN_IO, watch_begin_io);
        Permit();
    }
}
