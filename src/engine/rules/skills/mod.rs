//! What scripts declare, and when their triggers and modifiers run.
//!
//! `declared`, `pattern`, `modifiers`, `listeners`, `context`, `supposition` and `scripts` hold
//! plain data. The other files hold the methods of `Game` that work with it.

pub mod armor;
pub mod bookkeeping;
pub mod calling;
pub mod charge;
pub mod context;
pub mod cues;
pub mod declared;
pub mod faults;
pub mod hidden;
pub mod hidden_triggers;
pub mod invoking;
pub mod lasting;
pub mod listeners;
pub mod listening;
pub mod matching;
pub mod modifier_values;
pub mod modifiers;
pub mod pattern;
pub mod scripts;
pub mod secret_conditions;
pub mod states;
pub mod supposition;
pub mod target_limits;
pub mod trigger_conditions;
pub mod triggers;
pub mod warnings;
