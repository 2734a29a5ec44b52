/* The Macintosh Plus's addresses. */

        VIA = 0xEFE1FE
        PORT_B = 0x0000
        PORT_A_HANDSHAKE = 0x0200
        DDR_B = 0x0400
        DDR_A = 0x0600
        T1_LOW = 0x0800
        T1_HIGH = 0x0A00
        T1_LATCH_LOW = 0x0C00
        T1_LATCH_HIGH = 0x0E00
        T2_LOW = 0x1000
        T2_HIGH = 0x1200
        SHIFT = 0x1400
        ACR = 0x1600
        IFR = 0x1A00
        IER = 0x1C00
        PORT_A = 0x1E00

/* In IFR and IER. */
        ONE_SECOND = 0x01
        VERTICAL_BLANK = 0x02
        SHIFT_DONE = 0x04
        TIMER_2 = 0x20
        TIMER_1 = 0x40
        ENABLE = 0x80
        ALL = 0x7F

/* In ACR. */
        T1_FREE_RUNS = 0x40
        T1_DRIVES_PB7 = 0x80

        SCC_READ_B = 0x9FFFF8
        SCC_READ_A = 0x9FFFFA
        SCC_WRITE_B = 0xBFFFF9
        SCC_WRITE_A = 0xBFFFFB
        SCC_DATA = 4

        IWM = 0xDFE1FF

/* These wrap round to the top of any size of RAM. */
        SCREEN = 0x3FA700
        MAIN_SOUND = 0x3FFD00
        OTHER_SOUND = 0x3FA100

        LEVEL_1 = 0x64
        LEVEL_2 = 0x68
        LEVEL_3 = 0x6C
