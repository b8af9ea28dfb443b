//! What `--ban` leaves out of a table.

use crate::base::source::Diagnostic;
use crate::base::{Name, did_you_mean};
use crate::engine::content::{Catalog, Content};
use crate::engine::rules::Rulebook;

fn is_from_any(packs: &[Name], id: Name) -> bool {
    id.pack().is_some_and(|pack| packs.contains(&pack))
}

/// The full ids of what `--ban` names. Banning a pack bans its generals and cards.
#[derive(Clone, Default)]
pub(super) struct Bans {
    packs: Vec<Name>,
    generals: Vec<Name>,
    cards: Vec<Name>,
    pub skills: Vec<Name>,
}

impl Bans {
    /// An id bans everything that has it, such as both a general and a card. Where anything else
    /// has it, though, it spares the later packs.
    pub fn resolve(ids: &[String], book: &Rulebook) -> Result<Bans, Diagnostic> {
        let mut bans = Bans::default();
        for written in ids {
            let all = Bans::of_id(written, book)?;
            if all.count() == 0 {
                return Err(unknown_ban(written, book));
            }
            let earlier = all.without_later_packs(&book.content);
            bans.add(if earlier.count() > 0 { earlier } else { all });
        }
        Ok(bans)
    }

    fn of_id(written: &str, book: &Rulebook) -> Result<Bans, Diagnostic> {
        let content = &book.content;
        let mut bans = Bans::default();
        let mut pack_ids = content.packs.iter().map(|pack| pack.id);
        bans.packs
            .extend(pack_ids.find(|id| id.as_str() == written));
        ban_if_known(written, &content.generals, &mut bans.generals)?;
        ban_if_known(written, &content.cards, &mut bans.cards)?;
        ban_if_known(written, &book.skills, &mut bans.skills)?;
        Ok(bans)
    }

    fn without_later_packs(&self, content: &Content) -> Bans {
        let later_packs = content.scopes.later_packs();
        let mut bans = self.clone();
        bans.packs.retain(|pack| !later_packs.contains(pack));
        for ids in [&mut bans.generals, &mut bans.cards, &mut bans.skills] {
            ids.retain(|id| !is_from_any(later_packs, *id));
        }
        bans
    }

    fn add(&mut self, other: Bans) {
        self.packs.extend(other.packs);
        self.generals.extend(other.generals);
        self.cards.extend(other.cards);
        self.skills.extend(other.skills);
    }

    fn count(&self) -> usize {
        self.packs.len() + self.generals.len() + self.cards.len() + self.skills.len()
    }

    pub fn has_general(&self, id: Name) -> bool {
        self.generals.contains(&id) || is_from_any(&self.packs, id)
    }

    pub fn has_card(&self, id: Name) -> bool {
        self.cards.contains(&id) || is_from_any(&self.packs, id)
    }
}

/// An id that the catalog lacks is no error, since another catalog may have it. But an ambiguous
/// one is an error.
fn ban_if_known<T>(
    written: &str,
    catalog: &Catalog<T>,
    banned: &mut Vec<Name>,
) -> Result<(), Diagnostic> {
    let is_ambiguous = Name::existing(written).is_some_and(|id| catalog.with_bare_id(id).len() > 1);
    match catalog.resolve(written, &[]) {
        Ok(id) => banned.push(id),
        Err(error) if is_ambiguous => return Err(error),
        Err(_) => {}
    }
    Ok(())
}

fn unknown_ban(written: &str, book: &Rulebook) -> Diagnostic {
    let content = &book.content;
    let pack_ids = content.packs.iter().map(|pack| pack.id);
    let known = pack_ids
        .chain(content.generals.ids())
        .chain(content.cards.ids())
        .chain(book.skills.ids());
    let message = text!(
        "--ban: no general, card, skill or pack is called `{written}`",
        "--ban：没有名为 `{written}` 的武将、卡牌、技能或扩展包"
    );
    let suggestion = did_you_mean(written, known.map(|id| id.spelled_like(written)));
    Diagnostic::error(message).help(suggestion)
}
