; Setting a room up, and its items.

ROOMS_IN_BANK   equ 16384 / ROOM_SIZE
ROOM_MASK       equ ROOMS_IN_BANK * (1 + 3 * BANKED) - 1

; Copies room A, and its guardians, to where they are worked on.
fetch_room:     ld e,a
                if BANKED
                ld hl,banks - 1
_next_bank:     inc hl
                sub ROOMS_IN_BANK
                jr nc,_next_bank
                ld a,(hl)
                call page
                ld a,e
                endif
                and ROOMS_IN_BANK - 1
                rept ROOM_SIZE / 512
                add a,a
                endm
                or $C0
                ld h,a
                ld l,0
                ld de,ROOM
                ld bc,ROOM_SIZE
                ldir
                call sort_tiles
                if BANKED
                xor a
                call page
                endif
                if !JSW64
                ld ix,ROOM + $F0
                ld de,GUARDIANS
_guardian:      ld a,(ix)
                add a,a
                ld l,a
                ld h,high CLASSES / 4
                add hl,hl
                add hl,hl
                ld bc,8
                push de
                ldir
                pop hl
                inc l
                inc l
                ld a,(ix + 1)
                ld (hl),a
                inc ix
                inc ix
                bit 6,e
                jr z,_guardian
                ld a,255
                ld (de),a
                endif
                ret

                if BANKED
banks:          defb 1, 3, 4, 6

page:           or 16
                ld bc,$7FFD
                out (c),a
                ret
                endif

; Fills KIND_OF in. A colour that no tile has is water, and of two tiles with one colour the first counts.
sort_tiles:     ld hl,KIND_OF
_water:         ld (hl),WATER
                inc l
                jr nz,_water
                if TILES > 8
                ld a,7
                call page
                endif
                ld b,TILES
_tile:          ld a,b
                dec a
                call kind_of_tile
                ld c,a
                ld a,b
                dec a
                call find_tile
                ld l,(hl)
                ld h,high KIND_OF
                ld (hl),c
                djnz _tile
                ret

; Of tile A, into A.
kind_of_tile:
                if TILES = 6
                cp 4
                ret c
                ld a,(ROOM + $DA)
                ld c,RAMP_LEFT
                jr z,_turn
                ld a,(ROOM + $D6)
                ld c,CONVEYOR_LEFT
_turn:          and 1
                add a,c
                ret
                endif
                if TILES = 8
                ld hl,ROOM + $69
                srl a
                push af
                add a,l
                ld l,a
                pop af
                ld a,(hl)
                jr nc,_low
                rept 4
                rra
                endm
_low:           and 15
                ret
                endif
                if TILES > 8
                ld hl,$F4FF + 26 * (VARIANT = '[' & 1)
                ld e,a
                ld d,0
                add hl,de
                ld a,(hl)
                ret
                endif

; Points HL at tile A: its attribute, then its pixels.
find_tile:      ld l,a
                add a,a
                add a,a
                add a,a
                add a,l
                add a,TILES_AT
                ld l,a
                ld h,high ROOM
                ret

; Makes the empty room's colours and pixels.
lay_room:       ld ix,ROOM + CELLS_AT
                ld de,EMPTY_COLOURS
                ld c,$80                ; the bits in hand, and a 1 after them
_cell:          xor a
                ld b,CELL_BITS
_bit:           sla c
                jr nz,_take
                ld c,(ix)
                inc ix
                rl c
_take:          rla
                djnz _bit
                if CELL_BITS < 8
                call find_tile
                ld a,(hl)
                endif
                ld (de),a
                inc de
                bit 5,d
                jr z,_cell

                if !JSW64
                ld ix,ROOM + $D6
                ld de,1
                ld a,(ROOM + TILES_AT + 5 * 9)
                call lay_run
                ld ix,ROOM + $DA
                ld de,-33
                bit 0,(ix)
                jr z,_ramp
                ld de,-31
_ramp:          ld a,(ROOM + TILES_AT + 4 * 9)
                call lay_run
                endif

                ld de,EMPTY_COLOURS
_draw:          ld hl,ROOM + TILES_AT
                ld b,TILES
_match:         ld a,(de)
                cp (hl)
                jr z,_found
                ld a,l
                add a,9
                ld l,a
                djnz _match
                ld l,TILES_AT + 9
_found:         inc l
                push de
                ld a,high EMPTY_PIXELS
                call draw_cell
                pop de
                inc de
                bit 5,d
                jr z,_draw
                ret

; Colours the cells of the ramp or conveyor at IX with A. They are DE apart.
lay_run:        ld l,(ix + 1)
                ld h,(ix + 2)
                ld b,(ix + 3)
                inc b
                jr _count
_cell:          ld (hl),a
                add hl,de
_count:         djnz _cell
                ret

; An item is taken when its cell has white ink, which the gardener gives it.
update_items:   ld a,(FIRST_ITEM)
                ld l,a
_item:          ld h,high ITEM_FLAGS
                bit 6,(hl)
                jr z,_next
                if BANKED && ROOM_SIZE < 1024
                ld a,h
                add a,high ($C000 - ITEM_FLAGS)
                ld h,a
                endif
                ld c,(hl)
                ld a,(room)
                xor c
                and ROOM_MASK
                jr nz,_next
                if BANKED && !JSW64
                ld h,high ITEM_FLAGS
                ld c,(hl)
                endif
                ld d,high COLOURS / 2
                rl c
                rl d
                ld h,high ITEM_CELLS
                ld e,(hl)
                ld a,(de)
                and 7
                cp 7
                push hl
                call z,take_item
                call nz,draw_item
                pop hl
_next:          inc l
                jr nz,_item
                ret

; Leaves the zero flag set.
take_item:      dec h
                res 6,(hl)
                ld hl,remaining
                inc (hl)
                ld hl,collected + 3
_carry:         dec hl
                inc (hl)
                ld a,"9"
                sub (hl)
                sbc a,a
                ret z
                ld (hl),"0"
                jr _carry

draw_item:      ld a,(de)
                and $F8
                or 6
                ld (de),a
                ld hl,ITEM_PIXELS
                ld a,high PIXELS
                jp draw_cell
