@ The Archimedes's addresses.

        PHYSICAL = 0x2000000
        IOC = 0x3200000
        IOEB_ID = 0x3350050
        VIDC = 0x3400000
        MEMC = 0x3600000
        ROM = 0x3800000
        TRANSLATOR = 0x3800000

@ In R15.
        USER = 0
        FIQ = 1
        IRQ = 2
        SUPERVISOR = 3
        NO_FIQ = 1 << 26
        NO_IRQ = 1 << 27
        QUIET = NO_IRQ | NO_FIQ
        STATUS = 0xFC000003

@ The vectors.
        UNDEFINED = 0x04
        SOFTWARE = 0x08
        PREFETCH_ABORT = 0x0C
        DATA_ABORT = 0x10
        ADDRESS_EXCEPTION = 0x14
        INTERRUPT = 0x18
        FAST_INTERRUPT = 0x1C

@ IOC's registers.
        CONTROL = 0x00
        SERIAL = 0x04
        STATUS_A = 0x10
        REQUEST_A = 0x14
        CLEAR_A = 0x14
        MASK_A = 0x18
        STATUS_B = 0x20
        MASK_B = 0x28
        FIQ_STATUS = 0x30
        FIQ_MASK = 0x38
        TIMER_0 = 0x40
        TIMER_1 = 0x50
        TIMER_2 = 0x60
        TIMER_3 = 0x70
        LOW = 0
        HIGH = 4
        GO = 8
        LATCH = 12

@ Their bits.
        FLYBACK = 0x08
        POWER_ON = 0x10
        TIMER_1_DONE = 0x40
        FORCE = 0x80
        SOUND_WANTED = 0x02
        FLOPPY_IRQ = 0x10
        KEYBOARD_SENT = 0x40
        KEYBOARD_RECEIVED = 0x80
        FLOPPY_DATA = 0x01
        FLOPPY_DONE = 0x02

@ MEMC's registers, and the bits of the last.
        VIDEO_INIT = 0
        VIDEO_START = 1
        VIDEO_END = 2
        CURSOR_INIT = 3
        SOUND_START = 4
        SOUND_END = 5
        SOUND_GO = 6
        MEMC_CONTROL = 7
        PAGES_32K = 0x0C
        REFRESH_IN_FLYBACK = 0x100
        REFRESH_ALWAYS = 0x300
        VIDEO_DMA = 0x400
        SOUND_DMA = 0x800
        OS_MODE = 0x1000
