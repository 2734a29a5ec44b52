/* Paula's interrupts: their levels, their masks, and how soon they come. */

        .include "harness.inc"

main:   lea     0x64, a0
        lea     handler(pc), a1
        moveq   #5, d0
1:      move.l  a1, (a0)+
        dbra    d0, 1b

        moveq   #0, d4
        moveq   #4, d3
        bsr     levels
        check   "the levels of bits 0 to 3", 0x1112
        bsr     levels
        check   "the levels of bits 4 to 7", 0x3334
        bsr     levels
        check   "the levels of bits 8 to 11", 0x4445
        moveq   #2, d3
        bsr     levels
        check   "the levels of bits 12 and 13", 0x0056

        move.w  #SET | INT_SOFT, d1
        move.w  d1, d2
        bsr     provoke
        check   "none without the master switch", 0x0000
        move.w  #INT_ON | INT_SOFT | INT_AUDIO0, d1
        move.w  #SET | INT_SOFT | INT_AUDIO0 | INT_CIA_B, d2
        bsr     provoke
        check   "the highest that is enabled", 0x0004

        bsr     lock_to_beam
        check   "the beam after a line of bitplanes", 0x30D5

        bsr     lock_to_beam
        moveq   #0, d2
        move.w  #0x2000, sr
        move.w  #INT_ON | INT_SOFT, INTENA(a6)
        move.w  #SET | INT_SOFT, INTREQ(a6)
        .rept   8
        addq.w  #1, d2
        .endr
        move.w  d6, d0
        check   "instructions between a request and its handler", 0x0001
        move.w  a5, d0
        check   "the beam in that handler", 0x3143

        bsr     lock_to_beam
        move.w  #INT_BLANK, INTREQ(a6)
        move.w  #INT_ON | INT_BLANK, INTENA(a6)
        stop    #0x2000
        move.w  a5, d0
        check   "the beam when the vertical blank ends a STOP", 0x0021, 2

        move.l  #list + IN_CHIP, COP1LC(a6)
        bsr     lock_to_beam
        move.w  d0, COPJMP1(a6)
        move.w  #DMA_ON | DMA_COPPER, DMACON(a6)
        move.w  #INT_ON | INT_COPPER, INTENA(a6)
        stop    #0x2000
        move.w  a5, d0
        check   "the beam when the copper does", 0x5063, 2

        bsr     stop_all
        move.b  #0x81, CIA_A + ICR
        move.b  #0x08, CIA_A + CRA
        move.b  #5, CIA_A + TALO
        move.b  #0, CIA_A + TAHI
        until_request INT_CIA_A
        bsr     cleared
        check   "a CIA's request outlasts clearing", 0x0008
        tst.b   CIA_A + ICR
        bsr     cleared
        check   "until the CIA has been read", 0x0000
        rts

cleared:
        move.w  #INT_CIA_A, INTREQ(a6)
        moveq   #INT_CIA_A, d0
        and.w   INTREQR(a6), d0
        rts

/* Leaves in D0 a hex digit for each of D3 sources, from bit D4 on. */
levels: move.w  d3, -(sp)
        sub.l   a4, a4
1:      move.w  #SET, d2
        bset    d4, d2
        move.w  #INT_ON, d1
        bset    d4, d1
        bsr.s   provoke
        move.w  a4, d1
        lsl.w   #4, d1
        or.w    d1, d0
        move.w  d0, a4
        addq.w  #1, d4
        subq.w  #1, (sp)
        bne.s   1b
        addq.l  #2, sp
        rts

/* Enables D1 and requests D2. Leaves in D0 the level that was taken, or 0. */
provoke:
        until_line 0x20
        bsr     stop_all
        moveq   #0, d5
        move.w  #0x2000, sr
        move.w  d1, INTENA(a6)
        move.w  d2, INTREQ(a6)
        mulu    d0, d0
        nop
        move.w  d5, d0
        lsr.w   #8, d0
        and.w   #7, d0
        rts

handler:
        move.w  VHPOSR(a6), a5
        move.w  sr, d5
        move.w  d2, d6
        bsr     stop_all
        rte

list:   await   0x50, 0x40
        put     INTREQ, SET | INT_COPPER
        halt

        end_of_program
