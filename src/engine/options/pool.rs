//! The pool of generals at a table: the packs that its options name, and whether it is big enough.

use itertools::Itertools;

use crate::base::source::Diagnostic;
use crate::base::{Name, Text};
use crate::engine::content::{Content, LATER_PACKS, Origin, suggest};
use crate::engine::rules::GameSetup;

/// Among the packs of options, this stands for all but the later ones, as it does in the oldest
/// files. People mean every pack by it, so what they write goes through [`with_later_packs`].
pub(super) const ALL_PACKS: &str = "all";

/// If the packs include `all`, adds today's later packs by name. Stored options thus keep their
/// meaning when more packs are bundled.
pub fn with_later_packs(mut packs: Vec<String>) -> Vec<String> {
    if packs.iter().any(|written| written == ALL_PACKS) {
        for later in LATER_PACKS {
            if !packs.iter().any(|written| written == later) {
                packs.push(later.into());
            }
        }
    }
    packs
}

/// The packs that `written` means in a mode.
pub(super) fn named_packs(
    written: &[String],
    content: &Content,
    mode: Name,
) -> Result<Vec<Name>, Diagnostic> {
    let has_all = written.iter().any(|id| id == ALL_PACKS);
    let mut known: Vec<&str> = content.packs.iter().map(|pack| pack.id.as_str()).collect();
    known.push(ALL_PACKS);
    for id in written {
        // A folder that replaces the bundled packs may lack those that were added to `all`.
        let is_part_of_all = has_all && LATER_PACKS.contains(&id.as_str());
        if !known.contains(&id.as_str()) && !is_part_of_all {
            let message = text!("unknown pack `{id}`", "未知的扩展包 `{id}`");
            return Err(Diagnostic::error(message).help(suggest(id, &known)));
        }
    }
    let mut packs = Vec::new();
    for pack in &content.packs {
        let is_part_of_all = has_all && pack.origin != Origin::Later;
        if !is_part_of_all && !written.iter().any(|id| id == pack.id.as_str()) {
            continue;
        }
        match content.mode_that_withholds(pack.id, mode) {
            None => packs.push(pack.id),
            Some(_) if has_all => {}
            Some(owner) => return Err(withheld(pack.id, content.modes.short_id(owner))),
        }
    }
    Ok(packs)
}

fn withheld(pack: Name, mode: Name) -> Diagnostic {
    let message = text!(
        "the generals of the pack `{pack}` play only in the mode `{mode}`",
        "扩展包 `{pack}` 的武将只用于模式 `{mode}`"
    );
    let help = text!(
        "use `--mode {mode}`, or leave the pack out",
        "请使用 `--mode {mode}`，或去掉这个扩展包"
    );
    Diagnostic::error(message).help(help)
}

/// Refuses a pool that is too small for the mode, or for an option that is on.
pub(super) fn check_pool_size(setup: &GameSetup, content: &Content) -> Result<(), Diagnostic> {
    let Some(mode) = content.modes.get(setup.mode) else {
        return Ok(());
    };
    let players = setup.seats.len();
    let table = &mode.table;
    let id = setup.mode.bare();
    let for_mode = table
        .min_generals
        .max(table.min_generals_per_player * players);
    let mut needs = vec![(for_mode, text!("the mode `{id}`", "模式 `{id}`"))];
    for option in setup
        .options
        .iter()
        .filter_map(|(id, _)| content.options.get(*id))
    {
        let id = option.id.bare();
        let needed = option.min_generals_per_player * players;
        needs.push((needed, text!("the option `{id}`", "选项 `{id}`")));
    }

    let count = setup.general_pool.iter().unique().count();
    let unmet = needs.into_iter().filter(|(needed, _)| *needed > count);
    let Some((needed, Text { en, zh })) = unmet.max_by_key(|(needed, _)| *needed) else {
        return Ok(());
    };
    let error = Diagnostic::error(text!(
        "{en} needs {needed} different generals for {players} players, but the pool has {count}",
        "{zh} 在 {players} 人时需要 {needed} 名不同的武将，但将池中只有 {count} 名"
    ));
    let widening = text!(
        "widen `--packs` or `--generals`, or ban fewer",
        "请扩大 `--packs` 或 `--generals`，或减少禁用"
    );
    let entry = table.entrants.as_ref().map(|entrants| {
        let key = &entrants.key;
        text!(
            "of a pack's generals, this mode takes those that have `{key}`",
            "扩展包的武将须有 `{key}` 才会加入此模式"
        )
    });
    Err(error.help(widening).help(entry))
}
