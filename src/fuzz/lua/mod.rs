//! Mods made of random declarations and random calls of the API, played while the game's
//! invariants are checked.

// Writing Lua code.
mod generator;
mod objects;
mod statements;
mod values;

// Loading and playing it.
mod games;
mod pack;
mod scripts;
