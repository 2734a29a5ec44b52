# Turns rooms.txt into the data of one layout, as files to include. The layouts of JSW128 and JSW64
# are those of John Elliott's editor, JSWED.

BEGIN {
    # The variant's letter, bytes in a room, bits in a cell, tiles, and where the tiles are.
    shapes["jsw48"] = "- 256 2 6 160"
    shapes["jsw128"] = "- 256 2 6 160"
    shapes["jsw64-v"] = "V 512 3 8 110"
    shapes["jsw64-w"] = "W 512 4 13 65"
    shapes["jsw64-x"] = "X 1024 3 8 110"
    shapes["jsw64-y"] = "Y 1024 4 13 65"
    shapes["jsw64-z"] = "Z 1024 8 13 65"
    shapes["jsw64-yy"] = "[ 1024 4 16 38"
    split(shapes[layout], shape)
    letter = shape[1]; size = shape[2]; bits = shape[3]; tiles = shape[4]; tiles_at = shape[5]
    is_64 = letter != "-"
    is_banked = layout != "jsw48"
    far = is_banked ? 16384 / size : 4
    cells_at = is_64 ? size - 64 * bits : 0
    name_at = is_64 ? 182 : 128

    # In the order of JSW64's numbers for the kinds: the attribute and the pixels.
    kinds = ".=#*\\/<>~"
    art["."] = "0 0 0 0 0 0 0 0 0"
    art["="] = "4 255 255 219 110 36 0 0 0"
    art["#"] = "22 34 255 136 255 34 255 136 255"
    art["*"] = "66 16 84 56 254 56 84 16 56"
    art["\\"] = "5 192 192 240 240 60 60 15 15"
    art["/"] = "69 3 3 15 15 60 60 240 240"
    art["<"] = "3 240 102 240 102 0 153 255 0"
    art[">"] = "67 15 102 15 102 0 153 255 0"
    art["~"] = "6 255 219 165 36 82 32 8 0"
    items = classes = 0
}

/^;/ || /^$/ { next }

$1 == "room" {
    finish_room()
    for (i = 2; i <= 6; i++) if ($i == "F") $i = far
    number = $2
    for (i = 0; i < size; i++) room[i] = 0
    for (i = 0; i < 4; i++) room[233 + i] = $(3 + i)
    name = ""
    for (i = 7; i <= NF; i++) name = name (i > 7 ? " " : "") $i
    rows = guardians = 0
    next
}

$1 == "guardian" {
    if (is_64) {
        for (i = 0; i < 8; i++) room[8 * guardians + i] = $(2 + i)
    } else {
        room[240 + 2 * guardians] = ++classes
        room[241 + 2 * guardians] = $4
        $4 = 0
        class[classes] = $2
        for (i = 3; i <= 9; i++) class[classes] = class[classes] "," $i
    }
    guardians++
    next
}

{
    for (i = 0; i < 32; i++) {
        cell[32 * rows + i] = substr($0, i + 1, 1)
        if (cell[32 * rows + i] == "+") {
            cell[32 * rows + i] = "."
            item_room[items] = number
            item_cell[items++] = 32 * rows + i
        }
    }
    rows++
}

END {
    finish_room()
    write_items()
    for (i = 1; i <= classes; i++) print " org CLASSES + 8 *", i, "\n defb", class[i] >(folder "/classes.inc")
    file = folder "/layout.inc"
    print "BANKED equ", is_banked, "\nJSW64 equ", is_64, "\nVARIANT equ '" letter "'" >file
    print "ROOM_SIZE equ", size, "\nCELL_BITS equ", bits, "\nCELLS_AT equ", cells_at >file
    print "TILES equ", tiles, "\nTILES_AT equ", tiles_at, "\nNAME_AT equ", name_at >file
    print "ITEMS equ", items >file
}

function count(kind,    i, total) {
    for (i = 0; i < 512; i++) total += cell[i] == kind
    return total + 0
}

# The kinds of this room's tiles. With eight or fewer, a room has only one kind of ramp.
function choose_tiles(    ramp) {
    ramp = count("\\") ? "\\" : "/"
    if (tiles == 6) return ".=#*" ramp (count(">") ? ">" : "<")
    return tiles == 8 ? ".=#*" ramp "<>~" : kinds
}

# A ramp or conveyor of JSW48: its direction, the address of its lowest or leftmost cell, and its length.
function put_run(at, kind, goes_right, is_ramp,    i, start) {
    for (i = 0; i < 512; i++) if (cell[i] == kind && (is_ramp || start == "")) start = i
    room[at] = goes_right
    room[at + 1] = start % 256
    room[at + 2] = 94 + int(start / 256)
    room[at + 3] = count(kind)
}

function finish_room(    palette, i, j, kind, bytes, value, bit, file) {
    if (number == "") return
    palette = choose_tiles()
    for (i = 0; i < tiles; i++) {
        kind = substr(palette, i + 1, 1)
        # A spare tile has a colour that no cell has.
        split(kind == "" ? 128 + i " 0 0 0 0 0 0 0 0" : art[kind], bytes)
        for (j = 0; j < 9; j++) room[tiles_at + 9 * i + j] = bytes[j + 1]
        if (tiles == 8) room[105 + int(i / 2)] += (index(kinds, kind) - 1) * (i % 2 ? 16 : 1)
    }
    for (i = 0; i < 512; i++) {
        value = index(palette, !is_64 && cell[i] == "~" ? "=" : cell[i]) - 1
        if (!is_64 && value > 3) value = 0
        if (bits == 8) value = room[tiles_at + 9 * value]
        for (j = 0; j < bits; j++) {
            bit = i * bits + j
            room[cells_at + int(bit / 8)] += int(value / 2 ^ (bits - 1 - j)) % 2 * 2 ^ (7 - bit % 8)
        }
    }
    if (!is_64) {
        put_run(214, substr(palette, 6, 1), count(">") > 0, 0)
        put_run(218, substr(palette, 5, 1), !count("\\"), 1)
    }
    if (is_64 || guardians < 8) room[is_64 ? 8 * guardians : 240 + 2 * guardians] = 255
    # The addresses of JSW64's guardians, and of JSW128's classes.
    if (is_64) room[219] = 128
    else if (is_banked) room[224] = 160
    room[222] = 1 + number % 5
    split("8 16 60 126 126 126 60 0", bytes)
    for (j = 0; j < 8; j++) room[225 + j] = bytes[j + 1]

    file = folder "/rooms-" (is_banked && number >= far ? 3 : 1) ".inc"
    print " org $C000 +", number * size % 16384 >file
    for (i = 0; i < size; i++) {
        if (i == name_at) printf " defm \"%-32s\"\n", sprintf("%" int(16 + length(name) / 2) "s", name) >file
        if (i < name_at || i >= name_at + 32) print " defb", room[i] >file
    }
}

# The items fill the end of two or three pages. Where a room's number needs more than six bits, it
# has a page of its own.
function write_items(    i, file, low_half, has_room_page) {
    file = folder "/items.inc"
    has_room_page = is_banked && size < 1024
    for (i = 0; i < items; i++) {
        low_half = 128 * int(item_cell[i] / 256)
        print " org ITEM_FLAGS +", 256 - items + i, "\n defb", low_half + item_room[i] % 64 >file
        print " org ITEM_CELLS +", 256 - items + i, "\n defb", item_cell[i] % 256 >file
        if (has_room_page) print " org $C000 +", 256 - items + i, "\n defb", item_room[i] + (is_64 ? low_half : 0) >file
    }
}
