//! The limits on what a script may use and pass. `rules::limits` has those on the game itself.

use crate::base::Text;

pub const MEMORY_MEGABYTES: usize = 64;
pub const MEMORY_BYTES: usize = MEMORY_MEGABYTES << 20;

/// Bytes in a string that stays inside Lua.
pub const LONGEST_STRING: usize = 100_000;
/// Bytes in a string that is passed to the engine, which interns it for good.
pub const LONGEST_WORD: usize = 200;
/// Values in a table that is passed to the engine, those of inner tables included.
pub const LARGEST_VALUE: usize = 5_000;
/// Levels of tables inside one another in a value that is passed to the engine.
pub const DEEPEST_VALUE: usize = 10;
/// Effects of one skill.
pub const MOST_EFFECTS: usize = 200;

/// Bytes that a library function handles for one step.
pub const WORK_PER_STEP: usize = 8;
/// Values that are passed on with `...` or `return` for one step.
pub const VALUES_PER_STEP: usize = 32;
/// Bytes of a string that are compared, or read as a number, for one step.
pub const OPERAND_BYTES_PER_STEP: usize = 256;
/// Bytes of a table that a walk passes over for one step. A slot takes 16 or 32.
pub const WALKED_BYTES_PER_STEP: usize = 4_096;
/// The cost of using an engine object. The values that pass either way cost a step each on top.
pub const STEPS_PER_ENGINE_CALL: u64 = 4;

pub fn string_too_long() -> Text {
    text!(
        "a string may take {LONGEST_STRING} bytes of memory",
        "一个字符串最多占用 {LONGEST_STRING} 字节内存"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::source::MAX_FILE_MEGABYTES;
    use crate::engine::content::MAX_DECK_CARDS;
    use crate::engine::rules::limits::*;

    /// The first two cells of a table's row, if the second is a number.
    fn documented_limit(line: &str) -> Option<(&str, usize)> {
        let mut cells = line.strip_prefix('|')?.split('|').map(str::trim);
        let title = cells.next()?;
        let number = cells.next()?.replace(',', "").parse().ok()?;
        Some((title, number))
    }

    #[test]
    fn the_documented_limits_are_the_real_ones() {
        let real = [
            ("Steps in one handler", STEPS as usize),
            ("Memory of all scripts, in MB", MEMORY_MEGABYTES),
            ("Bytes in a string", LONGEST_STRING),
            ("Handlers inside one another", NESTING),
            ("Bytes in a string for the engine", LONGEST_WORD),
            ("Values in a table for the engine", LARGEST_VALUE),
            ("Levels in a table for the engine", DEEPEST_VALUE),
            ("Hp, damage or cards in one action", AMOUNT as usize),
            ("Cards in a game", CARDS),
            ("Marks and remembered values in a game", NOTES),
            (
                "Piles of generals and the generals in them, together",
                PILED_GENERALS,
            ),
            ("Skills and armed effects on a player", SKILLS_PER_PLAYER),
            ("Actions in a play phase", ACTIONS_PER_PHASE as usize),
            ("Phases in a turn", PHASES_PER_TURN as usize),
            ("Rounds in a game", ROUNDS as usize),
            ("Turns in a game", TURNS as usize),
            ("Events in a game", EVENTS as usize),
            ("Events inside one another", EVENT_NESTING),
            ("Repeats", REPEATS),
            ("Partial selections examined", SEARCH_NODES as usize),
            ("Illegal answers to a question", REFUSALS as usize),
            ("Size of a file, in MB", MAX_FILE_MEGABYTES as usize),
            ("Cards in a deck", MAX_DECK_CARDS),
            ("Effects of a skill", MOST_EFFECTS),
            ("A use of an engine object", STEPS_PER_ENGINE_CALL as usize),
            ("An event", STEPS_PER_EVENT as usize),
            ("A question", STEPS_PER_QUESTION as usize),
        ];
        let page = include_str!("../../../docs/limits.md");
        let documented: Vec<_> = page.lines().filter_map(documented_limit).collect();
        assert_eq!(documented, real);
    }
}
