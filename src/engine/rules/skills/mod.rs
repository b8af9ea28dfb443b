//! What scripts declare, and when their triggers and modifiers run.

pub mod calling;
pub mod context;
pub mod declared;
pub mod lasting;
pub mod listeners;
pub mod listening;
pub mod matching;
pub mod modifier_values;
pub mod modifiers;
pub mod pattern;
pub mod scripts;
pub mod skill_use;
pub mod triggers;
