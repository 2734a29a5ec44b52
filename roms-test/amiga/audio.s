/* When the sound channels interrupt. It ends playing a square wave of 1000.8 Hz on the left. */

        .include "harness.inc"

        .macro  next_request bits=INT_AUDIO0
        until_request \bits
        move.w  VHPOSR(a6), d0
        move.w  #\bits, INTREQ(a6)
        lsr.w   #8, d0
        .endm

main:   move.w  #8, d1
        bsr     prepare
        move.w  #SET | DMA_AUDIO0, DMACON(a6)
        next_request
        move.w  d0, d2
        next_request
        move.w  d0, d3
        next_request
        exg     d0, d2
        check   "the line of the first request", 0x0032
        move.w  d3, d0
        check   "of the end of the block", 0x004F
        move.w  d2, d0
        check   "and of its repeat", 0x006F

        bsr     prepare
        move.w  #0x1234, AUD0DAT(a6)
        next_request
        move.w  d0, d2
        next_request
        sub.w   d2, d0
        check   "lines in a word that is written by hand", 4

        bsr     prepare
        move.w  #SET | 0x10, ADKCON(a6)
        move.l  #periods + IN_CHIP, AUD0LC(a6)
        move.w  #SET | 3, DMACON(a6)
        next_request 2*INT_AUDIO0
        next_request 2*INT_AUDIO0
        move.w  d0, d2
        next_request 2*INT_AUDIO0
        sub.w   d2, d0
        check   "lines in a block whose period another channel sets", 64

        moveq   #2, d1
        bsr     prepare
        move.w  #886, AUD0PER(a6)
        move.w  #64, AUD0VOL(a6)
        move.w  #SET | DMA_AUDIO0, DMACON(a6)
        rts

/* Two idle channels, each with D1 words whose bytes last two lines. */
prepare:
        bsr     stop_all
        move.w  #ALL, ADKCON(a6)
        until_line 0x100
        .irp    channel, 0, AUD1
        move.l  #wave + IN_CHIP, AUD0LC + \channel(a6)
        move.w  d1, AUD0LEN + \channel(a6)
        move.l  #454 << 16, AUD0PER + \channel(a6)
        .endr
        bra     lock_to_beam

wave:   .byte   100, 100, -100, -100
periods:
        .fill   8, 2, 908

        end_of_program
