/* What a system ROM relies on to find its way, with 512K of chip RAM, 512K of slow RAM and 2 MB of
   fast RAM. */

        .include "harness.inc"

main:   move.w  #0x1234, BUFFER
        move.w  BUFFER + 0x80000, d0
        check   "chip RAM repeats", 0x1234
        move.w  0xF80002, d0
        check   "a 256K ROM repeats", 0x4EF9
        move.w  #0, rom
        move.w  rom, d0
        check   "and cannot be written", 0x1111
        move.w  #0x5678, 0xC7F09A
        move.w  0xC7F09A, d0
        check   "slow RAM", 0x5678
        move.w  #0xBFFF, 0xCBF09A
        move.w  0xCBF01C, d0
        check   "the chip registers repeat above it", 0x3FFF
        move.b  #0x01, INTENA + 1(a6)
        move.w  INTENAR(a6), d0
        check   "a byte is written to both halves of a register", 0x3EFE
        bsr     stop_all
        move.w  VPOSR(a6), d0
        and.w   #0x7F00, d0
        check   "a PAL Agnus of the first kind", 0x0000
        move.w  #0xA5A5, JOYTEST(a6)
        move.w  JOY0DAT(a6), d0
        and.w   #0xFCFC, d0
        check   "the mouse counters can be set", 0xA4A4
        move.w  #0xFF00, POTGO(a6)
        until_line 0x10
        until_line 0x20
        move.w  POTGOR(a6), d0
        check   "no second button is down", 0x5500

        lea     0xE80000, a2
        move.b  (a2), d0
        lsl.w   #8, d0
        move.b  2(a2), d0
        and.w   #0xF0F0, d0
        check   "a memory board of 2 MB waits for an address", 0xE060
        move.b  #0x00, 0x4A(a2)
        move.b  #0x20, 0x48(a2)
        move.w  #0x9ABC, 0x3FFFFE
        move.w  0x3FFFFE, d0
        check   "and answers there", 0x9ABC

        move.w  #SET | 0x0123, INTENA(a6)
        until_line 0x10
        until_line 0x20
        reset
        move.w  2, d1
        move.w  INTENAR(a6), d2
        move.b  #3, CIA_A + DDRA
        move.b  #2, CIA_A + PRA
        move.w  #30, SERPER(a6)
        move.w  d1, d0
        check   "RESET brings the ROM back to address 0", 0x4EF9
        move.w  d2, d0
        check   "disables interrupts", 0x0000
        move.w  BUFFER, d0
        check   "and leaves RAM alone", 0x1234
        rts

        end_of_program
