; A playable stand-in for the Jet Set Willy engines. It keeps its data as JSW48, JSW128 or a variant
; of JSW64 does, and has the few runs of instructions by which those are recognised; the rest is our
; own. Enter starts, O and P walk, and Space jumps. It has no ropes, tune or ending.

                include "layout.inc"

; The room with all that moves, and without, as attributes and as pixels.
COLOURS         equ $5C00
EMPTY_COLOURS   equ $5E00
PIXELS          equ $6000
EMPTY_PIXELS    equ $7000

ROOM            equ $8000               ; a copy of the one that the gardener is in
BORDER          equ ROOM + $DE
ITEM_PIXELS     equ ROOM + $E1
EXITS           equ ROOM + $E9          ; left, right, up, down
KIND_OF         equ $9800               ; for each attribute
CLASSES         equ $A000
ITEM_FLAGS      equ $A400               ; bit 7: in the lower half; bit 6: still there
ITEM_CELLS      equ $A500
                if JSW64
GUARDIANS       equ ROOM
FIRST_ITEM      equ $85CA
                else
GUARDIANS       equ $8100
FIRST_ITEM      equ $A3FF
                endif

AIR             equ 0
WATER           equ 1
EARTH           equ 2
FIRE            equ 3
RAMP_LEFT       equ 4                   ; the way it rises
RAMP_RIGHT      equ 5
CONVEYOR_LEFT   equ 6
CONVEYOR_RIGHT  equ 7
CRUMBLING       equ 8

; Values of `airborne`. From FALLING on it counts the moves of a fall.
JUMPING         equ 1
FALLING         equ 2
TOO_FAR         equ 12
KILLED          equ 255

                org ROOM
                defs 1
                org $8400
                di
                ld sp,COLOURS
                jp title

                org $8420
room:           defb 0
                org $85C9
                defb VARIANT * JSW64
                org $85CB
clock:          defb 0
lives:          defb 0
                org $85CF
height:         defb 0                  ; twice the pixel row of his head
heading:        defb 0                  ; bit 0: faces left; bit 1: on the move
airborne:       defb 0
stride:         defb 0                  ; pairs of pixels to the right of his cell
position:       defw 0                  ; his top left cell, in COLOURS
jump_count:     defb 0
                defb 0
on_entry:       defs 7
remaining:      defb 0                  ; 0 less the items that are left
collected:      defm "000"

                org $8700
title:          call clear_screen
                ld ix,invitation
                ld de,$4860
                ld c,32
                call print
_wait:          ld a,$BF
                in a,($FE)
                rra
                jr c,_wait

                ld hl,0
                ld (heading),hl
                ld (stride),hl
                ld hl,"0" * 257
                ld (collected),hl
                ld (collected + 1),hl
                ld a,7
                ld (lives),a
                ld a,208
                ld (height),a
                ld a,0
                ld (room),a
                ld hl,COLOURS + 13 * 32 + 3
                ld (position),hl
                ld h,high ITEM_FLAGS
                ld a,(FIRST_ITEM)
                ld l,a
                ld (remaining),a
_put_back:      set 6,(hl)
                inc l
                jr nz,_put_back

enter_room:     ld a,(room)
                ld sp,COLOURS
                call fetch_room
                call lay_room
                call clear_screen
                ld ix,ROOM + NAME_AT
                ld c,32
                ld de,$5000
                call print
                ld ix,caption
                ld de,$5060
                ld c,32
                call print
                ld a,(BORDER)
                out ($FE),a
                ld hl,height
                ld de,on_entry
                ld bc,7
                ldir

main_loop:      ld hl,EMPTY_COLOURS
                ld de,COLOURS
                ld bc,512
                ldir
                ld hl,EMPTY_PIXELS
                ld de,PIXELS
                ld bc,4096
                ldir
                ld hl,clock
                inc (hl)
                call move_guardians
                call move_gardener
                call draw_gardener
                call draw_guardians
                call update_items
show:           ld hl,PIXELS
                ld de,$4000
                ld bc,4096
                ldir
                ld hl,COLOURS
                ld de,$5800
                ld bc,512
                ldir
                ld ix,collected
                ld de,$5070
                ld c,3
                call print
                ld a,(lives)
                add a,"0"
                ld de,$507E
                call print_letter
                ld a,(airborne)
                inc a
                jr nz,main_loop

                ld a,71
_flash:         ld hl,$5800
                ld de,$5801
                ld bc,511
                ld (hl),a
                ldir
                ld e,a
                ld a,e
                dec a
                cp 63
                jr nz,_flash
                ld hl,lives
                ld a,(hl)
                or a
                jp z,title
                dec (hl)
                ld hl,on_entry
                ld de,height
                ld bc,7
                ldir
                jp enter_room

; From a routine that the main loop has called.
kill:           pop hl
                ld a,KILLED
                ld (airborne),a
                jr show

invitation:     defm "   A stand-in: ENTER to start   "
caption:        defm "Items collected         Lives   "

                include "room.asm"
                include "gardener.asm"
                include "guardians.asm"
                include "screen.asm"

                org FIRST_ITEM
                defb 256 - ITEMS
                include "items.inc"
                if !JSW64
                include "classes.inc"
                org CLASSES + 8 * 127
                defb 255
                endif
                include "sprites.asm"
                if !BANKED
                include "rooms-1.inc"
                org $FFFF
                defb 0
                endif
