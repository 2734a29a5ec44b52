; What the 128K layouts keep in the bank BANK.

                include "layout.inc"

                if BANK = 1
                include "rooms-1.inc"
                endif
                if BANK = 3
                include "rooms-3.inc"
                endif
; The kind of each tile, for the variants of JSW64 in which all rooms have the same.
                if BANK = 7
                org $F4FF + 26 * (VARIANT = '[' & 1)
                defb 0, 1, 2, 3, 4, 5, 6, 7, 8, 1, 1, 1, 1, 1, 1, 1
                endif
