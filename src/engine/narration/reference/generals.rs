//! What is printed on a general's card, apart from the rules of its skills.

use super::Reference;
use crate::base::{Name, Text, printable};
use crate::engine::content::General;

impl Reference<'_> {
    /// The cells of a general's row in a list.
    pub(super) fn general_row(&self, general: &General) -> Vec<String> {
        let shield = self
            .narrator
            .in_brackets_if_any(&self.shield_phrase(general));
        vec![
            self.kingdom_names(general),
            self.narrator.keyword(general.gender),
            self.with_hearts(hp_figure(general), general) + &shield,
            self.skill_names(general.id),
            self.caption(&general.title),
            self.caption(&general.designer),
            self.caption(&general.illustrator),
        ]
    }

    /// Unlike a general's row, these have no heading to explain the hp, and leave out the skills,
    /// which the text has in full. Some may be empty.
    pub(super) fn general_facts(&self, id: Name) -> Option<Vec<String>> {
        let general = self.book.content.generals.get(id)?;
        Some(vec![
            self.kingdom_names(general),
            self.narrator.keyword(general.gender),
            self.hp_phrase(general),
            self.shield_phrase(general),
            self.caption(&general.title),
        ])
    }

    /// What to show beside the name of a general that is on offer.
    pub fn general_summary(&self, id: Name) -> Vec<String> {
        let Some(general) = self.book.content.generals.get(id) else {
            return Vec::new();
        };
        let mut summary = vec![self.kingdom_names(general), self.hp_phrase(general)];
        if general.shield > 0 {
            summary.push(self.shield_phrase(general));
        }
        summary.push(self.skill_names(id));
        summary.extend(self.companions_line(id));
        if general.title.is_some() {
            summary.push(self.caption(&general.title));
        }
        summary
    }

    /// The line that names the designer and the illustrator, if either is known.
    pub(super) fn credits(&self, id: Name) -> Option<String> {
        let general = self.book.content.generals.get(id)?;
        let mut credits = Vec::new();
        if general.designer.is_some() {
            let name = self.caption(&general.designer);
            credits.push(say!(self.narrator, "Designer: {name}", "设计：{name}"));
        }
        if general.illustrator.is_some() {
            let name = self.caption(&general.illustrator);
            credits.push(say!(self.narrator, "Illustrator: {name}", "画师：{name}"));
        }
        (!credits.is_empty()).then(|| credits.join(" · "))
    }

    fn caption(&self, text: &Option<Text>) -> String {
        match text {
            Some(text) => printable(text.get(self.narrator.lang)),
            None => String::new(),
        }
    }

    fn kingdom_names(&self, general: &General) -> String {
        let kingdoms = general.kingdoms.iter();
        let names: Vec<String> = kingdoms.map(|id| self.narrator.word(*id)).collect();
        names.join("/")
    }

    fn hp_phrase(&self, general: &General) -> String {
        let hp = say!(self.narrator, "{} hp", "{}体力", hp_figure(general));
        self.with_hearts(hp, general)
    }

    /// Adds what a general brings to a pair. One that never plays alone has only that.
    fn with_hearts(&self, hp: String, general: &General) -> String {
        let Some(count) = general.hearts() else {
            return hp;
        };
        let hearts = say!(self.narrator, "{count} hearts", "{count}阴阳鱼");
        if self.book.content.is_for_own_mode_only(general.id) {
            hearts
        } else {
            hp + &self.narrator.in_brackets_if_any(&hearts)
        }
    }

    /// The line that names a general's companions, if it has any.
    pub(super) fn companions_line(&self, id: Name) -> Option<String> {
        let general = self.book.content.generals.get(id)?;
        let companions = general.companions.as_ref().filter(|ids| !ids.is_empty())?;
        let names = companions.iter().map(|id| self.narrator.general(*id));
        let names = self.narrator.list(names);
        Some(say!(
            self.narrator,
            "Companions: {names}",
            "珠联璧合：{names}"
        ))
    }

    /// Empty for a general with none.
    fn shield_phrase(&self, general: &General) -> String {
        match general.shield {
            0 => String::new(),
            shield => say!(self.narrator, "{shield} shield", "{shield}护甲"),
        }
    }

    fn skill_names(&self, general: Name) -> String {
        let lang = self.narrator.lang;
        let skills = self.book.skills_of(general);
        let names = skills
            .iter()
            .map(|skill| self.book.skill_label(*skill).get(lang).into());
        self.narrator.list(names)
    }
}

/// Such as `4`, or `3/6` for a general who starts wounded.
fn hp_figure(general: &General) -> String {
    if general.hp == general.max_hp {
        general.hp.to_string()
    } else {
        format!("{}/{}", general.hp, general.max_hp)
    }
}
