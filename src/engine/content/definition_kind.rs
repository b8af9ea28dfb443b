//! The kinds of thing that a data file can define.

use super::Catalog;
use crate::base::{Keyword, Text};

keywords! {
    /// The top-level tables that hold definitions.
    pub enum DefinitionKind {
        General = "general" "武将",
        Skill = "skill" "技能",
        Card = "card" "卡牌",
        Deck = "deck" "牌堆",
        Kingdom = "kingdom" "势力",
        Mode = "mode" "模式",
        TableOption = "option" "选项",
        Marks = "marks" "标记",
        Terms = "terms" "词条",
        Doudizhu = "doudizhu" "斗地主规则",
    }
}

impl DefinitionKind {
    /// An empty catalog, whose messages call an entry by this kind's name in the singular.
    pub fn catalog<T>(self) -> Catalog<T> {
        Catalog::new(Text {
            en: self.word().trim_end_matches('s').into(),
            zh: self.zh().into(),
        })
    }

    /// Whether a definition is just a text, and so has no `override` key.
    pub(super) fn is_plain_text(self) -> bool {
        matches!(self, DefinitionKind::Marks | DefinitionKind::Terms)
    }
}
