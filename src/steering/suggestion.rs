//! From what each key was seen to do, the keys for the arrows and fire.

use super::{Role, Steering, effect::Effect};
use crate::input::Key;

/// Left and right, up and down, and fire, in the layouts that games commonly use: `QAOP`, the two
/// Sinclair joysticks, the cursor keys, `ZX` and `QWERT`.
const COMMON_LAYOUTS: [[char; 5]; 6] = [
    ['o', 'p', 'q', 'a', 'm'],
    ['6', '7', '9', '8', '0'],
    ['1', '2', '4', '3', '5'],
    ['5', '8', '7', '6', '0'],
    ['z', 'x', 'k', 'm', 'l'],
    ['q', 'w', 'r', 'e', 't'],
];
const USUAL_FIRE: [Key; 7] = [
    Key::Space,
    Key::Char('m'),
    Key::Char('0'),
    Key::Char('z'),
    Key::Char('n'),
    Key::Symbol,
    Key::Enter,
];
/// A program that uses more keys than this has some common layout among them by chance.
const MAX_KEYS_FOR_LAYOUT: usize = 16;
const HALF_A_ROW: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct UsedKey {
    pub key: Key,
    pub row: usize,
    pub column: usize,
    pub effect: Effect,
}

impl UsedKey {
    /// A key whose effect is unclear may have any role: a wall may be in the way, or a ladder
    /// missing.
    fn may(&self, role: Role) -> bool {
        match self.effect {
            Effect::Move(seen) => seen == role,
            // A hero that never keeps still is only seen to arrive.
            Effect::Shot => matches!(role, Role::Left | Role::Right),
            Effect::None | Effect::Other => true,
        }
    }

    /// Where a game gives a whole row one meaning, a key of it that seems to have another was
    /// misjudged.
    fn is_outvoted_by(&self, keys: &[Self]) -> bool {
        let meaning = |key: &Self| match key.effect {
            Effect::Move(Role::Right) => Effect::Move(Role::Left),
            effect => effect,
        };
        let row = || keys.iter().filter(|it| it.row == self.row).map(meaning);
        let is_clear = |it: &Effect| matches!(it, Effect::Move(_) | Effect::Shot);
        let mut others = row().filter(is_clear).filter(|&it| it != meaning(self));
        others.any(|other| row().filter(|&it| it == other).count() > HALF_A_ROW)
    }

    fn does(&self, role: Role) -> bool {
        self.effect == Effect::Move(role)
    }
}

/// Also says whether left or right was seen to work.
pub fn suggest(keys: &[UsedKey]) -> Option<(Steering, bool)> {
    let keys: Vec<_> = keys.iter().copied().filter(|it| !it.is_outvoted_by(keys)).collect();
    let (left, right) = pair(&keys, [Role::Left, Role::Right], |left, right| {
        left.row == right.row && left.column + 1 == right.column
    })?;
    let mut steering = Steering::from([(Role::Left, left.key), (Role::Right, right.key)]);
    let is_free =
        |steering: &Steering, used: &UsedKey| !steering.values().any(|&it| it == used.key);
    let mut others: Vec<_> = keys.iter().copied().filter(|it| is_free(&steering, it)).collect();
    if [left.effect, right.effect].contains(&Effect::Shot) {
        // The hero was misjudged, so the effects of the other keys are unreliable too.
        others.iter_mut().for_each(|it| it.effect = Effect::Other);
    }
    let layout = COMMON_LAYOUTS.map(|it| it.map(Key::Char));
    let layout = layout.into_iter().find(|it| it[..2] == [left.key, right.key]);
    let named = |key: Key| others.iter().find(|it| it.key == key);
    let by_layout = layout.and_then(|it| Some((*named(it[2])?, *named(it[3])?)));
    let vertical = by_layout.filter(|(up, down)| {
        // Going down, the hero often meets something that hides the way it went.
        let is_half_seen = up.does(Role::Up) && down.effect != Effect::Shot;
        is_half_seen || up.may(Role::Up) && down.may(Role::Down)
    });
    let rises = || {
        let customary = layout.and_then(|it| named(it[2])).filter(|it| it.may(Role::Up));
        best(&others, |it| it.does(Role::Up)).or(customary.map(|it| it.key))
    };
    match vertical.or_else(|| vertical_pair(&others)) {
        Some((up, down)) => steering.extend([(Role::Up, up.key), (Role::Down, down.key)]),
        None => steering.extend(rises().map(|key| (Role::Up, key))),
    }
    let others: Vec<_> = others.iter().copied().filter(|it| is_free(&steering, it)).collect();
    let is_read = |key: &Key| others.iter().any(|it| it.key == *key);
    let is_spare = |key: &Key| others.iter().any(|it| it.key == *key && it.may(Role::Fire));
    let customary = layout.map(|it| it[4]);
    let fire = (customary.filter(|key| vertical.is_some() && is_read(key)))
        .or_else(|| best(&others, |it| it.effect == Effect::Shot))
        .or_else(|| best(&others, |it| it.does(Role::Up)))
        .or_else(|| customary.into_iter().chain(USUAL_FIRE).find(is_spare))
        .or(customary.filter(|_| vertical.is_some()))
        .or_else(rises);
    steering.extend(fire.map(|key| (Role::Fire, key)));
    Some((steering, left.does(Role::Left) || right.does(Role::Right)))
}

/// Where many keys do the same, one that is no shift, since a shift and Space often quit.
fn best(keys: &[UsedKey], suits: impl Fn(&UsedKey) -> bool) -> Option<Key> {
    keys.iter().filter(|it| suits(it)).map(|it| it.key).min_by_key(|key| key.is_modifier())
}

/// Up and down often do nothing until there is a ladder, so two idle keys in a column will do.
fn vertical_pair(keys: &[UsedKey]) -> Option<(UsedKey, UsedKey)> {
    let in_column =
        |up: &UsedKey, down: &UsedKey| up.row + 1 == down.row && up.column == down.column;
    pair(keys, [Role::Up, Role::Down], in_column).or_else(|| {
        let idle = || keys.iter().filter(|it| it.effect == Effect::None);
        idle().find_map(|up| Some((*up, *idle().find(|down| in_column(up, down))?)))
    })
}

/// Two keys for opposite directions: the more of them were seen to work the better, and then a
/// common layout, and then neighbours.
fn pair(
    keys: &[UsedKey],
    roles: [Role; 2],
    are_neighbours: impl Fn(&UsedKey, &UsedKey) -> bool,
) -> Option<(UsedKey, UsedKey)> {
    let able = |role| keys.iter().filter(move |it| it.may(role));
    let pairs = able(roles[0]).flat_map(|one| able(roles[1]).map(move |other| (*one, *other)));
    let merit = |(one, other): &(UsedKey, UsedKey)| {
        let seen = usize::from(one.does(roles[0])) + usize::from(other.does(roles[1]));
        let is_it = |layout: &[char; 5]| {
            roles.map(|role| Key::Char(layout[role as usize])) == [one.key, other.key]
        };
        let layout = COMMON_LAYOUTS.iter().rev().position(is_it);
        let are_neighbours = are_neighbours(one, other);
        // Digits that do nothing clear are more often a menu's.
        let is_enough = match seen {
            0 => layout.is_some() && one.row > 0 && keys.len() <= MAX_KEYS_FOR_LAYOUT,
            1 => layout.is_some(),
            _ => true,
        };
        let has_no_shift = !one.key.is_modifier() && !other.key.is_modifier();
        is_enough.then_some((seen, layout, has_no_shift, are_neighbours))
    };
    pairs.filter(|it| merit(it).is_some()).max_by_key(merit)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word is a key and a sign for its effect.
    fn suggested(seen: &str) -> Option<String> {
        const ROWS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl", "_zxcvbnm"];
        let used = |word: &str| {
            let (key, sign) = (word.chars().next().unwrap(), &word[1..]);
            let row = ROWS.iter().position(|row| row.contains(key)).unwrap();
            let effect = match ["<", ">", "^", "v"].iter().position(|&it| it == sign) {
                Some(role) => Effect::Move(Role::ALL[role]),
                None if sign == "*" => Effect::Shot,
                None if sign == "?" => Effect::Other,
                None => Effect::None,
            };
            UsedKey { key: Key::Char(key), row, column: ROWS[row].find(key).unwrap(), effect }
        };
        let (steering, is_sure) = suggest(&seen.split(' ').map(used).collect::<Vec<_>>())?;
        let keys = Role::ALL.map(|role| steering.get(&role).map_or("-".into(), Key::to_string));
        Some(keys.concat() + if is_sure { "" } else { "?" })
    }

    #[test]
    fn what_was_seen_comes_before_the_common_layouts_which_fill_the_gaps() {
        for (seen, keys) in [
            // Ladders and a jump.
            ("2 9< 0> w z^ m^", Some("902wz")),
            // Whole rows that thrust and fire.
            ("1 2 q^ w^ a* s* z< x> c< v>", Some("zxq-a")),
            // One of a row is misjudged.
            ("q^ z< x> c< v> bv n> m<", Some("zxq-q")),
            // A wall on the left.
            ("q o? p> a m", Some("opqam")),
            // The scenery scrolls.
            ("q? o? p? a? m?", Some("opqam?")),
            // The hero drifts.
            ("q* o* p* m^", Some("opq-m?")),
            ("o> p<", Some("po---")),
            ("s? h?", None),
        ] {
            assert_eq!(suggested(seen).as_deref(), keys, "{seen}");
        }
    }
}
