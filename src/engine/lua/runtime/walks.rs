//! Charges for walking a table, which takes as long as it has slots, however many are empty.
//!
//! Lua doesn't tell how many slots a table has, but a copy takes the same memory. Copying is slow,
//! so one walk in [`WALKS_PER_SAMPLE`] is measured and pays for all. The count of steps picks which,
//! so the charges are the same in every run.

use mlua::Table;

use super::machine_core::MachineCore;
use crate::engine::lua::errors::Result;
use crate::engine::lua::limits::{MEMORY_BYTES, WALKED_BYTES_PER_STEP};

const WALKS_PER_SAMPLE: u64 = 32;
/// Nearly every handler is done by then, and so is never measured.
const FIRST_SAMPLED_STEP: u64 = 1_000;
/// The golden ratio, whose multiples spread evenly whatever the period of a loop.
const SPREADING_FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;
/// The copies are collected when they take this much memory.
const MOST_BYTES_IN_COPIES: usize = MEMORY_BYTES / 8;

impl MachineCore {
    /// Charges for a walk over a table. `earlier_walks` were made since the last step was counted.
    pub fn charge_for_walk(&self, table: &Table, earlier_walks: u64) -> Result<()> {
        let moment = self.steps_taken() + earlier_walks;
        let is_picked = moment.wrapping_mul(SPREADING_FACTOR) < u64::MAX / WALKS_PER_SAMPLE;
        if moment < FIRST_SAMPLED_STEP || !is_picked {
            return Ok(());
        }
        let steps = (self.measure(table)? / WALKED_BYTES_PER_STEP) as u64;
        self.charge(steps * WALKS_PER_SAMPLE)
    }

    /// The bytes that a table's slots take. It is 0 for a table of a few dozen.
    fn measure(&self, table: &Table) -> mlua::Result<usize> {
        // Lua refuses to copy a table whose metatable is protected, and to change a frozen one.
        let metatable = table.metatable();
        let is_frozen = table.is_readonly();
        table.set_readonly(false);
        table.set_metatable(None)?;
        self.lua.gc_stop();
        self.lua.set_memory_limit(0)?;

        // Small objects come out of pages, and either copy may happen to start a new one.
        let first = self.size_of_copy(table);
        let second = self.size_of_copy(table);

        self.lua.set_memory_limit(MEMORY_BYTES)?;
        self.lua.gc_restart();
        table.set_metatable(metatable)?;
        table.set_readonly(is_frozen);

        let bytes = first?.min(second?);
        self.discard_copies(2 * bytes)?;
        Ok(bytes)
    }

    fn size_of_copy(&self, table: &Table) -> mlua::Result<usize> {
        let before = self.lua.used_memory();
        self.helpers().shallow_copy.call::<()>(table)?;
        Ok(self.lua.used_memory().saturating_sub(before))
    }

    /// The copies mustn't use up the scripts' memory, but collecting after each would be slow.
    fn discard_copies(&self, bytes: usize) -> mlua::Result<()> {
        self.bytes_in_copies.update(|total| total + bytes);
        if self.bytes_in_copies.get() > MOST_BYTES_IN_COPIES {
            self.bytes_in_copies.set(0);
            self.lua.gc_collect()?;
        }
        Ok(())
    }
}
