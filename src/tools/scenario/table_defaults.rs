//! A scenario's table options, and the deck and generals that it has from its mode.

use super::names::NameResolver;
use super::planner::Planner;
use crate::base::Name;
use crate::engine::content::{Content, Node, OptionValues, Origin};

impl Planner<'_> {
    /// Every option of the mode, with the value that the scenario gives it or else its default.
    pub(super) fn option_values(&mut self, scenario: &Node, mode: Name) -> OptionValues {
        let content = &self.names.book.content;
        let mut chosen = Vec::new();
        for entry in scenario.table("options") {
            let Some(value) = entry.node.as_typed() else {
                continue;
            };
            let read = |_: &NameResolver, option: &str| content.read_option(mode, option, &value);
            chosen.extend(self.resolve_entry(entry, read));
        }
        content.option_values(mode, &chosen)
    }
}

/// The mode's own pool, or else the generals of the original packs, but for the hidden ones.
pub(super) fn default_pool(content: &Content, mode: Name) -> Vec<Name> {
    let info = content.modes.get(mode);
    if info.is_some_and(|info| info.table.has_own_pool()) {
        return content.pool_of(mode);
    }
    let packs = content.packs.iter();
    let original = packs.filter(|pack| pack.origin == Origin::Original);
    content.pool_from(mode, &original.map(|pack| pack.id).collect::<Vec<_>>())
}
