/* What every test program begins with. It needs no system ROM.

   Each check sends a line to the serial port: "ok" or "FAILED", the value, and its name. The
   verdict follows, and is left at VERDICT and in the background colour. A6 always holds CUSTOM. */

        .include "hardware.inc"

        VERDICT = 0x400         /* 1: passed, 2: failed */
        FAILURES = 0x402
        STACK = 0x8000
        COPY = 0x10000          /* The program is copied here, for DMA to reach its data. */
        IN_CHIP = COPY - 0xFC0000
        BUFFER = 0x20000

/* Compares the word in D0 with what fs-uae's cycle-exact A500 gives. */
        .macro  check name, expected, tolerance=0
        bsr     compare
        .word   \expected, \tolerance
        .asciz  " \name\n"
        .even
        .endm

/* Copper instructions. */
        .macro  put register, value
        .word   \register, \value
        .endm
        .macro  point register, address
        .word   \register, (\address) >> 16, \register + 2, (\address) & 0xFFFF
        .endm
        .macro  await line, slot=0
        .word   ((\line) & 0xFF) << 8 | (\slot) | 1, 0xFFFE
        .endm
        .macro  halt
        .word   0xFFFF, 0xFFFE
        .endm

/* Gives the copper a list, and returns early in the first field that runs it. */
        .macro  run_list list, dma=0
        move.l  #\list + IN_CHIP, a0
        move.w  #DMA_ON | DMA_COPPER | \dma, d0
        bsr     start_copper
        .endm

        .macro  until_line line
        move.w  #\line, d7
        bsr     wait_for_line
        .endm

        .macro  until_request bits
.Lpoll\@:
        move.w  INTREQR(a6), d7
        and.w   #\bits, d7
        beq.s   .Lpoll\@
        .endm

        .macro  end_of_program
        .org    0x40000 - 16
        .word   24, 25, 26, 27, 28, 29, 30, 31  /* Read when an interrupt is acknowledged. */
        .endm

        .text
        .globl  start
rom:    .word   0x1111, 0x4EF9
        .long   start

start:  lea     STACK, sp
        lea     CUSTOM, a6
        move.b  #3, CIA_A + DDRA
        move.b  #2, CIA_A + PRA         /* Chip RAM appears in place of the ROM. */
        move.w  #30, SERPER(a6)
        move.w  #0x8000, VPOSW(a6)      /* Long fields. */
        clr.l   VERDICT
        lea     rom(pc), a0
        lea     COPY, a1
        move.w  #0x1000 - 1, d0
1:      move.l  (a0)+, (a1)+
        dbra    d0, 1b
        bsr     stop_all
        bsr     main
        lea     passed(pc), a0
        move.l  #0x100F0, d1
        tst.w   FAILURES
        beq.s   2f
        lea     failed(pc), a0
        move.l  #0x20F00, d1
2:      bsr     print
        move.w  d1, COLOR00(a6)
        swap    d1
        move.w  d1, VERDICT
3:      stop    #0x2700
        bra.s   3b

passed: .asciz  "END: passed\n"
failed: .asciz  "END: failed\n"
good:   .asciz  "ok     "
bad:    .asciz  "FAILED "
digits: .ascii  "0123456789ABCDEF"
        .even

/* Turns off all DMA and interrupts, and clears their requests. */
stop_all:
        move.w  #ALL, DMACON(a6)
        move.w  #ALL, INTENA(a6)
        move.w  #ALL, INTREQ(a6)
        rts

start_copper:
        bsr.s   stop_all
        until_line 300
        move.l  a0, COP1LC(a6)
        until_line 1
        move.w  d0, COPJMP1(a6)
        move.w  d0, DMACON(a6)
        rts

/* Waits for the start of line D7. */
wait_for_line:
        move.l  d0, -(sp)
1:      move.l  VPOSR(a6), d0
        lsr.l   #8, d0
        and.w   #0x1FF, d0
        cmp.w   d7, d0
        bne.s   1b
        move.l  (sp)+, d0
        rts

/* Fills D1 words from A0 with noise. */
noise:  move.l  #0x2545F491, d0
        bra.s   3f
1:      rol.l   #7, d0
        add.l   #0x9E3779B9, d0
        move.w  d0, (a0)+
3:      dbra    d1, 1b
        rts

/* Leaves in D0 a sum of D1 words from A0 that depends on their order. */
digest: moveq   #0, d0
        bra.s   2f
1:      rol.w   #3, d0
        add.w   (a0)+, d0
2:      dbra    d1, 1b
        rts

compare:
        movem.l d0-d3/a0-a1, -(sp)
        move.l  24(sp), a1
        move.w  d0, d1
        sub.w   (a1)+, d0
        bpl.s   1f
        neg.w   d0
1:      lea     good(pc), a0
        cmp.w   (a1)+, d0
        bls.s   2f
        lea     bad(pc), a0
        addq.w  #1, FAILURES
2:      bsr.s   print
        moveq   #3, d2
3:      rol.w   #4, d1
        moveq   #15, d0
        and.w   d1, d0
        lea     digits(pc), a0
        move.b  (a0, d0.w), d0
        bsr.s   send
        dbra    d2, 3b
        move.l  a1, a0
        bsr.s   print
        move.l  a0, d0
        addq.l  #1, d0
        bclr    #0, d0
        move.l  d0, 24(sp)
        movem.l (sp)+, d0-d3/a0-a1
        rts

/* Sends the text at A0, and leaves A0 after it. */
1:      bsr.s   send
print:  moveq   #0, d0
        move.b  (a0)+, d0
        bne.s   1b
        rts

send:   btst    #5, SERDATR(a6)
        beq.s   send
        or.w    #0x100, d0
        move.w  d0, SERDAT(a6)
        rts

/* Puts the processor in step with the beam, to the cycle, early in line 0x31, with only the master
   DMA switch on. Four high-resolution planes hold it off the bus until their last fetch. */
lock_to_beam:
        bsr     stop_all
        until_line 0x20
        move.l  #0x30813181, DIWSTRT(a6)
        move.l  #0x003800C8, DDFSTRT(a6)
        move.w  #0xC200, BPLCON0(a6)
        move.w  #DMA_ON | DMA_PLANES, DMACON(a6)
1:      move.w  VHPOSR(a6), d0
        cmp.w   #0x3080, d0
        blo.s   1b
        move.w  #DMA_PLANES, DMACON(a6)
        rts
