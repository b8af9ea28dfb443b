//! Holds docs/limits.md to the constants.

use super::{machine, marshal, metering, registry};
use crate::base::source::MAX_FILE_MEGABYTES;
use crate::engine::content::MAX_DECK_CARDS;
use crate::engine::rules::limits::*;

#[test]
fn the_documented_limits_are_the_real_ones() {
    let real = [
        ("Steps in one handler", STEPS as usize),
        ("Memory of all scripts, in MB", machine::MEMORY_LIMIT >> 20),
        ("Bytes in a string", metering::LONGEST_STRING),
        ("Handlers inside one another", NESTING),
        ("Bytes in a string for the engine", marshal::LONGEST_WORD),
        ("Values in a table for the engine", marshal::LARGEST_VALUE),
        ("Levels in a table for the engine", marshal::DEEPEST_VALUE),
        ("Hp, damage or cards in one action", AMOUNT as usize),
        ("Cards in a game", CARDS),
        ("Marks and remembered values in a game", NOTES),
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
        ("Effects of a skill", registry::MOST_EFFECTS),
        (
            "A use of an engine object",
            metering::STEPS_PER_ENGINE_CALL as usize,
        ),
        ("An event", STEPS_PER_EVENT as usize),
        ("A question", STEPS_PER_QUESTION as usize),
    ];
    let row = |line: &'static str| {
        let mut cells = line.strip_prefix('|')?.split('|').map(str::trim);
        Some((cells.next()?, cells.next()?.replace(',', "").parse().ok()?))
    };
    assert_eq!(
        include_str!("../../../docs/limits.md")
            .lines()
            .filter_map(row)
            .collect::<Vec<(_, usize)>>(),
        real
    );
}
