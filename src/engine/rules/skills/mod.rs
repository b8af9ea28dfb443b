//! What scripts declare, and when their triggers and modifiers run.

pub mod declared;
pub mod lasting;
pub mod listeners;
pub mod modifiers;
pub mod pattern;
pub mod scripts;
pub mod skill_use;
pub mod triggers;
