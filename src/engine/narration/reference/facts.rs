//! What there is to say about an item: short facts, and the lines of its text.

use super::tags::without_leading_tags;
use super::{Reference, ReferenceItem, ReferenceKind};
use crate::base::{Keyword, Name, printable};
use crate::engine::content::CardType;
use crate::engine::state::{Subject, Timing};

/// What a player needs to know of an item.
pub(super) struct ItemDescription {
    /// Short phrases to put beside its name. None is empty.
    pub facts: Vec<String>,
    pub lines: Vec<String>,
}

impl Reference<'_> {
    pub(super) fn describe(&self, item: &ReferenceItem) -> ItemDescription {
        let mut facts = match item.kind {
            ReferenceKind::Generals => self.general_facts(item.id),
            _ => self.row_facts(item),
        }
        .unwrap_or_default();
        facts.retain(|fact| !fact.is_empty());
        ItemDescription {
            facts,
            lines: self.text_lines(item),
        }
    }

    /// The cells that follow the id, name and pack in an item's row of a list.
    pub(super) fn row_facts(&self, item: &ReferenceItem) -> Option<Vec<String>> {
        let narrator = self.narrator;
        let content = &self.book.content;
        let id = item.id;
        let facts = match item.kind {
            ReferenceKind::Generals => self.general_row(content.generals.get(id)?),
            ReferenceKind::Skills => {
                let generals = self.generals_with(id).map(|id| narrator.general(id));
                vec![self.tag_names(id), narrator.list(generals)]
            }
            ReferenceKind::Cards => {
                let card = content.cards.get(id)?;
                let mut parts = vec![narrator.keyword(card.card_type)];
                if card.card_type == CardType::Weapon {
                    parts.push(say!(narrator, "range {}", "攻击范围{}", card.range));
                }
                vec![narrator.list(parts)]
            }
            ReferenceKind::Decks => {
                let deck = content.decks.get(id)?;
                vec![narrator.card_count(deck.cards.len())]
            }
            ReferenceKind::Modes => {
                let roles = &content.modes.get(id)?.roles;
                let names = roles.iter().map(|role| role.name.get(narrator.lang).into());
                vec![narrator.list(names)]
            }
            ReferenceKind::Options => self.option_row(content.options.get(id)?),
            ReferenceKind::Packs => vec![self.pack(id)?.version.clone(), self.pack_contents(id)],
            ReferenceKind::Timings => vec![self.whose_timing(Timing::parse(id.as_str())?)],
        };
        Some(facts)
    }

    fn tag_names(&self, skill: Name) -> String {
        let tags = self.skill_tags(skill);
        let names = tags.iter().map(|tag| tag.get(self.narrator.lang).into());
        self.narrator.list(names)
    }

    /// Such as "8 generals, 13 skills".
    fn pack_contents(&self, pack: Name) -> String {
        let narrator = self.narrator;
        let mut counts = Vec::new();
        for kind in ReferenceKind::IN_PACKS {
            let items = self.items(kind);
            let count = items
                .iter()
                .filter(|item| item.id.pack() == Some(pack))
                .count();
            if count == 0 {
                continue;
            }
            let noun = kind.noun();
            let noun = noun.get(narrator.lang);
            let plural = if count == 1 { "" } else { "s" };
            counts.push(say!(narrator, "{count} {noun}{plural}", "{noun}{count}"));
        }
        narrator.list(counts)
    }

    fn whose_timing(&self, timing: Timing) -> String {
        let narrator = self.narrator;
        match timing.subject() {
            Subject::Player => say!(narrator, "the player", "当事角色"),
            Subject::Source => say!(narrator, "the source", "来源"),
            Subject::Involved => say!(narrator, "all involved", "相关角色"),
            Subject::Everyone => say!(narrator, "everyone", "所有角色"),
        }
    }

    fn text_lines(&self, item: &ReferenceItem) -> Vec<String> {
        let rule = match item.kind {
            ReferenceKind::Skills => self.text_after_tags(item.id),
            _ => self.rule_text(item.kind, item.id).into(),
        };
        let mut lines: Vec<String> = rule.lines().map(String::from).collect();
        match item.kind {
            ReferenceKind::Generals => {
                for skill in self.book.skills_of(item.id) {
                    lines.push(self.skill_rule(*skill));
                }
                lines.extend(self.companions_line(item.id));
                lines.extend(self.credits(item.id));
            }
            ReferenceKind::Decks => {
                if let Some(deck) = self.book.content.decks.get(item.id) {
                    lines.extend(self.deck_composition(&deck.cards));
                }
            }
            ReferenceKind::Modes => {
                lines.extend(self.role_tables(item.id));
                lines.extend(self.table_lines(item.id));
            }
            ReferenceKind::Options => lines.extend(self.choice_lines(item.id)),
            _ => {}
        }
        lines
    }

    /// A skill's rule as it is shown beside its tags, which it then needn't begin with.
    fn text_after_tags(&self, skill: Name) -> String {
        let text = self.rule_text(ReferenceKind::Skills, skill);
        without_leading_tags(text, &self.skill_tags(skill))
    }

    /// A skill's name, tags and rule.
    fn skill_rule(&self, id: Name) -> String {
        let narrator = self.narrator;
        let name = narrator.skill(id) + &narrator.in_brackets_if_any(&self.tag_names(id));
        let rule = printable(&self.text_after_tags(id));
        if rule.is_empty() {
            name
        } else {
            say!(narrator, "{name}: {rule}", "{name}{rule}")
        }
    }

    /// A line for each number of players, with the roles that a mode deals to them.
    fn role_tables(&self, mode: Name) -> Vec<String> {
        let narrator = self.narrator;
        let mode = self.book.mode(mode);
        let mut lines = Vec::new();
        for (players, role_ids) in &mode.tables {
            let roles = role_ids.iter().filter_map(|id| mode.role(*id));
            let roles = narrator.list(roles.map(|role| role.name.get(narrator.lang).into()));
            lines.push(say!(
                narrator,
                "{players:>2} players: {roles}",
                "{players:>2}人：{roles}"
            ));
        }
        lines
    }
}
