//! The tileset's drawings. Each letter is a colour, and a dot lets what is below show.

use super::{FIRST_DOOR, FIRST_WALL, Sprite};

pub const SIDE: usize = 16;

/// `0xrrggbbaa`, row by row.
type Canvas = [[u32; SIDE]; SIDE];

const PALETTE: [(u8, u32); 23] = [
    (b'k', 0x221e2b),
    (b'a', 0xd9c9a3),
    (b'b', 0xb9a782),
    (b'c', 0xe4d6b4),
    (b'd', 0xc9b892),
    (b'T', 0x7d8096),
    (b't', 0x696b82),
    (b'F', 0x56556b),
    (b'f', 0x403e52),
    (b'O', 0xb0733f),
    (b'o', 0x80502c),
    (b'G', 0xf6c945),
    (b'g', 0xc48a25),
    (b'S', 0xcfd6df),
    (b's', 0x8f9aa8),
    (b'W', 0xfffaf0),
    (b'r', 0xd1443c),
    (b'R', 0x962c33),
    (b'l', 0x6cbf5a),
    (b'L', 0x3f8a4f),
    (b'u', 0x3f83dd),
    (b'U', 0x2a57a3),
    (b'p', 0xf2c9a0),
];
const NIGHT: u32 = 0x232b45;

const ROOM: &str = "
cccccccbcccccccb
caaaaaabcaaaaaab
caaaaaabcaaaaaab
caaaaaabcaaaadab
caadaaabcaaaaaab
caaaaaabcaaaaaab
caaaaaabcaaaaaab
bbbbbbbbbbbbbbbb
cccbcccccccbcccc
aaabcaaaaaabcaaa
aaabcaaaaaabcaaa
aaabcaaaaaabcada
aaabcaaadaabcaaa
aaabcaaaaaabcaaa
aaabcaaaaaabcaaa
bbbbbbbbbbbbbbbb";
const CRACK: &str = "
.......b..
......bb..
....bb....
...b......
..bb......
....b.....
....bb....
..........";
const STARS: &str = "
S.......
........
........
........
........
.......s";
const STAIRS: &str = "
kkkkkkkkkkkkkk
kWWWWWWWWWWWWk
kSSSSSSSSSSSSk
kssssssssssssk
kkSSSSSSSSSSkk
kkSSSSSSSSSSkk
kksssssssssskk
kkkTTTTTTTTkkk
kkkTTTTTTTTkkk
kkkFFFFFFFFkkk
kkkkttttttkkkk
kkkkffffffkkkk
kkkkkkkkkkkkkk
kkkkkkkkkkkkkk";
const STAR: &str = "
......gg......
.....gGGg.....
.....gGGg.....
....gGWGGg....
gggggGWGGggggg
gGGGGWGGGGGGGg
.gGGGGGGGGGGg.
..gGGGGGGGGg..
...gGGGGGGg...
...gGGGGGGg...
..gGGGggGGGg..
..gGGg..gGGg..
.gGgg....ggGg.
.gg........gg.";
const BRICKS: &str = "
kkkkkkkkkkkkkkkk
FFFFFFFfFFFFFFFf
FFFFFFFfFFFFFFFf
ffffffffffffffff
FFFfFFFFFFFfFFFF
FFFfFFFFFFFfFFFF
kkkkkkkkkkkkkkkk";
const FRAME: &str = "
kk............kk
Ok............kO
Ok............kO
OkbbbbbbbbbbbbkO
OkbbbbbbbbbbbbkO
Ok............kO
Ok............kO
kk............kk";
const LEAF: &str = "
kkkkkkkkkkkkkkkk
OOOoOOOoOOOoOOOo
OOOoOOOoOOOoOOOo
ssssssssssssssss
OOOoOOOoOOOoOOOo
OOOoOOOoOOOoOOOo
OOOoOOOoOOOoOOOo
OOOoOOOoOOOoOOOo
ssssssssssssssss
OOOoOOOoOOOoOOOo
OOOoOOOoOOOoOOOo
kkkkkkkkkkkkkkkk";
const ARROW: &str = "
....kk....
...kWWk...
..kWWWWk..
.kWWWWWWk.
kWWWWWWWWk
kkkkWWkkkk
...kWWk...
...kWWk...
...kWWk...
...kkkk...";
const PADLOCK: &str = "
..kkkkkk..
.kkXXXXkk.
.kXkkkkXk.
kkXkkkkXkk
kXXXXXXXXk
kXXXkkXXXk
kXXXkkXXXk
kXXXXkXXxk
kxxxxxxxxk
kkkkkkkkkk";
const RUBBLE: &str = "
....kkkk...kkk..
..kkTTTTk.kTTTk.
.kTTTTTtkkTTTtk.
kTTTTTttkkTTttk.
kTTTtttkTTkttkkk
.ktttkkTTTTkkTTk
kkkkkTTTTTtkTTtk
kTTTkTTTTttkTttk
kTTtkktttttkkkk.
.kttkTkkkkkTTTk.
..kkkTTtk.kTttk.
.....kkk...kkk..";
const KEY: &str = "
..kkkk........
.kXXXXk.......
kXXkkXXkkkkkkk
kXk..kXXXXXXXk
kXk..kXxxxxxxk
kXXkkXxkkxkxxk
.kxxxxk.kxkxkk
..kkkk..kkkkk.";
const SMALL_KEY: &str = "
.kkk......
kSSSkkkkkk
kSkSSSSSSk
kssskkkskk
.kkk..kkk.";
const TOOL: &str = "
.kkkkkkkkk.
kSSSSSSSSsk
kSSSSSSSSsk
ksssssssssk
.kkkkOokkk.
....kOok...
....kOok...
....kOok...
....kOok...
....kOok...
....kkkk...";
const CHEST: &str = "
.kkkkkkkkkk.
kGOOOOOOOOGk
kGOOOOOOOOGk
kGooooooooGk
kkkkkGGkkkkk
kGOOkGgkOOGk
kGOOOkkOOOGk
kGOOOOOOOOGk
kgoooooooogk
kkkkkkkkkkkk";
const SLIME: &str = "
....kkkk....
..kkllllkk..
.klWllllllk.
.kllllllllk.
kllWkllWkllk
kllkkllkkllk
kllllllllllk
kLllllllllLk
.kLLLLLLLLk.
..kkkkkkkk..";
const BOSS: &str = "
.kk..........kk.
kGk..........kGk
kGk..kkkkkk..kGk
kGGkkrrrrrrkkGGk
.kGGrrrrrrrrGGk.
..krrrrrrrrrrk..
..krkkrrrrkkrk..
..krGkkrrkkGrk..
..krGGkrrkGGrk..
..krrrrrrrrrrk..
..kRrrrkkrrrRk..
...kRrrrrrrRk...
...kRWkWWkWRk...
....kRRRRRRk....
.....kkkkkk.....";
const PLAYER: &str = "
...kkkkkk...
..kuuuuuuk..
.kuuuuuuuuk.
.kuppppppuk.
.kupkppkpuk.
.kuppppppuk.
..kUppppUk..
.kuuUUUUuuk.
kpuuuuuuuupk
kkkooGGookkk
..kuuuuuuk..
..kUUkkUUk..
..kookkook..
...kk..kk...";
const MARKER: &str = "
...kk...
..kuuk..
.kuWuuk.
kuWuuuUk
kuuuuUUk
.kuuUUk.
..kUUk..
...kk...";

fn color(letter: u8) -> Option<u32> {
    PALETTE.iter().find(|(own, _)| *own == letter).map(|(_, rgb)| rgb << 8 | 0xff)
}

/// Draws in the middle of the canvas, turned clockwise so many times. `X` and `x` are the two colours of `metal`.
fn stamp(canvas: &mut Canvas, drawing: &str, turns: u8, metal: &[u8; 2]) {
    let rows = drawing.trim().lines();
    let top = (SIDE - rows.clone().count()) / 2;
    for (row, down) in rows.zip(top..) {
        for (letter, across) in row.bytes().zip((SIDE - row.len()) / 2..) {
            let [mut x, mut y] = [across, down];
            for _ in 0..turns {
                [x, y] = [SIDE - 1 - y, x];
            }
            let letter = b"Xx".iter().position(|&own| own == letter).map_or(letter, |shade| metal[shade]);
            canvas[y][x] = color(letter).unwrap_or(canvas[y][x]);
        }
    }
}

/// Mixes a quarter of a colour into all of it.
fn tint(canvas: &mut Canvas, letter: u8) {
    let other = color(letter).unwrap_or_default().to_be_bytes().map(u32::from);
    for pixel in canvas.as_flattened_mut() {
        let own = pixel.to_be_bytes().map(u32::from);
        *pixel = u32::from_be_bytes(std::array::from_fn(|channel| ((3 * own[channel] + other[channel]) / 4) as u8));
    }
}

/// A wall's top, with an edge on each side where it ends, and its face if it ends to the south.
fn wall(joins: u8) -> Canvas {
    let [north, east, south, west] = [0, 1, 2, 3].map(|side| joins >> side & 1 == 1);
    let bricks: Vec<&str> = BRICKS.trim().lines().collect();
    let face = SIDE - bricks.len();
    let letter = |x: usize, y: usize| {
        let is_low = y >= face;
        match () {
            _ if x == 0 && !west || x == SIDE - 1 && !east || y == 0 && !north => b'k',
            _ if is_low && !south => bricks[y - face].as_bytes()[x],
            _ if y == 1 && !north || x == 1 && !west => b's',
            _ if (5 * x + 3 * y * y) % 23 == 4 => b't',
            _ => b'T',
        }
    };
    std::array::from_fn(|y| std::array::from_fn(|x| color(letter(x, y)).unwrap_or_default()))
}

pub fn paint(sprite: Sprite) -> Canvas {
    let class = sprite.class().unwrap_or_default();
    let turns = sprite.0.wrapping_sub(FIRST_DOOR) % 4;
    let mut canvas = match class {
        "wall" => wall(sprite.0 - FIRST_WALL),
        "secret" if turns.is_multiple_of(2) => wall(0b1010),
        "secret" => wall(0b0101),
        "space" => [[NIGHT << 8 | 0xff; SIDE]; SIDE],
        _ => [[0; SIDE]; SIDE],
    };
    // Each layer is a drawing, and how far it is turned.
    let layers: &[(&str, u8)] = match class {
        "room" | "corridor" | "start" | "goal" => &[(ROOM, 0)],
        "space" => &[(STARS, 0)],
        "cracked" => &[(ROOM, 0), (CRACK, 0)],
        "stairs" => &[(ROOM, 0), (STAIRS, 0)],
        "star" => &[(ROOM, 0), (STAR, 0)],
        "open" => &[(FRAME, turns)],
        "one-way" => &[(FRAME, turns), (ARROW, turns)],
        "shortcut" => &[(LEAF, turns), (ARROW, turns)],
        "locked" | "small-lock" => &[(LEAF, turns), (PADLOCK, 0)],
        "blocked" => &[(RUBBLE, turns)],
        "secret" => &[(CRACK, 0)],
        "key" => &[(KEY, 0)],
        "small-key" => &[(SMALL_KEY, 0)],
        "tool" => &[(TOOL, 0)],
        "treasure" => &[(CHEST, 0)],
        "enemy" => &[(SLIME, 0)],
        "boss" => &[(BOSS, 0)],
        "player" => &[(PLAYER, 0)],
        "marker" => &[(MARKER, 0)],
        _ => &[],
    };
    for &(drawing, turns) in layers {
        stamp(&mut canvas, drawing, turns, if class == "small-lock" { b"Ss" } else { b"Gg" });
    }
    match class {
        "corridor" => tint(&mut canvas, b'o'),
        "start" => tint(&mut canvas, b'l'),
        "goal" => tint(&mut canvas, b'r'),
        _ => {}
    }
    canvas
}
