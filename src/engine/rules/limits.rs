//! The limits that keep a faulty script from stopping the engine. They all count something, and
//! none uses a clock, so that hitting one repeats like everything else in a game.

/// Calls and loop passes in one handler, including what it sets off.
pub const STEPS: u64 = 1_000_000;
/// What an event costs the handler that causes it.
pub const STEPS_PER_EVENT: u64 = 25;
/// What a question costs the handler that asks it.
pub const STEPS_PER_QUESTION: u64 = 500;
/// Handlers running inside one another.
pub const NESTING: usize = 64;
/// Events inside one another, past which a card can't be offset.
pub const EVENT_NESTING: usize = 400;
/// Actions in one play phase, after which the phase ends.
pub const ACTIONS_PER_PHASE: u32 = 300;
/// Phases in one turn, after which the turn ends.
pub const PHASES_PER_TURN: u32 = 60;
/// Rounds in one game, after which it is a draw.
pub const ROUNDS: u32 = 200;
/// Turns in one game, after which it is a draw.
pub const TURNS: u32 = 3_000;
/// Events in one game, after which it is a draw.
pub const EVENTS: u32 = 200_000;
/// Cards in one game, counting created ones.
pub const CARDS: usize = 4_000;
/// Piles of generals and the generals in them, together.
pub const PILED_GENERALS: usize = 1_000;
/// Marks and remembered values in one game.
pub const NOTES: usize = 2_000;
/// Skills and armed effects on one player.
pub const SKILLS_PER_PLAYER: usize = 200;
/// Targets of one card, times that one trigger repeats, and failed conversions for one question.
pub const REPEATS: usize = 100;
/// The largest amount of hp, damage or cards in one action.
pub const AMOUNT: i32 = 9_999;
/// Partial selections examined to learn whether an offer can be completed.
pub const SEARCH_NODES: u32 = 2_000;
/// Illegal answers to one question, after which the engine answers it.
pub const REFUSALS: u32 = 100;

/// The most cards that fit in one equipment slot.
pub const CARDS_IN_SLOT: i32 = 20;
