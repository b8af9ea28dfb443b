//! Puts notices and questions into words.

/// Formats the English or the Chinese template, whichever the narrator speaks.
macro_rules! say {
    ($narrator:expr, $en:literal, $zh:literal $(, $($argument:tt)*)?) => {
        match $narrator.lang {
            $crate::base::Lang::En => format!($en $(, $($argument)*)?),
            $crate::base::Lang::Zh => format!($zh $(, $($argument)*)?),
        }
    };
}

mod glossary;
mod moves;
mod notices;
mod questions;
mod reference;
#[cfg(test)]
mod tests;
mod trace;

use crate::base::{Lang, Name, Seat, Text, printable};
use crate::engine::content::Face;
use crate::engine::rules::{LogEntry, Rulebook};
use glossary::Glossary;
pub use notices::subject;
pub use reference::rule_texts::{card_face, rule_texts};
pub use reference::timings::description as describe_timing;
pub use reference::{Reference, ReferenceKind};

/// Every string that it returns is safe to print.
#[derive(Clone, Debug)]
pub struct Narrator {
    pub lang: Lang,
    glossary: Glossary,
    /// By seat. A seat with no name goes by its number.
    pub seat_names: Vec<String>,
    /// The seat of whoever reads, if they have one.
    pub reader: Option<Seat>,
}

impl Narrator {
    pub fn new(book: &Rulebook, lang: Lang, seat_names: Vec<String>) -> Narrator {
        Narrator {
            lang,
            glossary: Glossary::new(book),
            seat_names,
            reader: None,
        }
    }

    /// By [`Lang`].
    pub fn in_both_languages(book: &Rulebook) -> [Narrator; 2] {
        let english = Narrator::new(book, Lang::En, Vec::new());
        [
            english.clone(),
            Narrator {
                lang: Lang::Zh,
                ..english
            },
        ]
    }

    /// Calls roles what this mode calls them. A narrator tells games of one mode.
    pub fn enter_mode(&mut self, mode: Name) {
        let Glossary {
            roles,
            roles_by_mode,
            ..
        } = &mut self.glossary;
        roles.extend(roles_by_mode.remove(&mode).unwrap_or_default());
    }

    /// A notice as a line of the tree of events.
    pub fn entry(&self, entry: &LogEntry) -> Option<String> {
        Some(format!(
            "{}{}",
            "  ".repeat(entry.depth),
            self.notice(&entry.notice)?
        ))
    }

    pub fn seat(&self, seat: Seat) -> String {
        let numbered = || say!(self, "Seat {}", "{}号位", seat.index() + 1);
        let name = self
            .seat_names
            .get(seat.index())
            .map_or_else(numbered, |name| printable(name));
        if self.reader == Some(seat) {
            say!(self, "{name} (you)", "{name}（你）")
        } else {
            name
        }
    }

    /// English can't put `'s` after the reader's marked name.
    fn addressed(&self, line: String) -> String {
        let Some(possessive) = self.reader.map(|seat| self.seat(seat) + "'s") else {
            return line;
        };
        let line = line
            .strip_prefix(&possessive)
            .map_or(line.clone(), |rest| format!("Your{rest}"));
        line.replace(&possessive, "your")
    }

    /// An option, prompt, mark or note.
    pub fn word(&self, word: Name) -> String {
        self.named(self.glossary.word(word), word)
    }

    pub fn general(&self, id: Name) -> String {
        self.named(self.glossary.generals.get(&id), id)
    }

    pub fn role(&self, id: Name) -> String {
        self.named(self.glossary.roles.get(&id), id)
    }

    /// A skill, a kind of card or a mode.
    pub fn title(&self, id: Name) -> String {
        let name = self.named(self.glossary.titles.get(&id), id);
        say!(self, "{name}", "【{name}】")
    }

    pub fn face(&self, face: Face) -> String {
        let (name, corner) = (self.title(face.kind), face.corner());
        if corner.is_empty() {
            name
        } else {
            say!(self, "{name} {corner}", "{name}{corner}")
        }
    }

    pub fn faces(&self, faces: &[Face]) -> String {
        self.list(faces.iter().map(|face| self.face(*face)))
    }

    pub fn seats(&self, seats: &[Seat]) -> String {
        self.list(seats.iter().map(|seat| self.seat(*seat)))
    }

    pub fn list(&self, items: impl IntoIterator<Item = String>) -> String {
        items
            .into_iter()
            .collect::<Vec<_>>()
            .join(self.lang.pick(", ", "、"))
    }

    /// Such as "2 cards".
    pub fn card_count(&self, count: usize) -> String {
        if count == 1 {
            say!(self, "1 card", "1张牌")
        } else {
            say!(self, "{count} cards", "{count}张牌")
        }
    }

    fn named(&self, name: Option<&Text>, id: Name) -> String {
        printable(name.map_or(id.bare().as_str(), |name| name.get(self.lang)))
    }

    fn keyword(&self, keyword: impl crate::base::Keyword) -> String {
        keyword.text().get(self.lang).into()
    }

    /// Words to append in brackets, if there are any.
    pub fn aside(&self, words: Option<String>) -> String {
        words
            .map(|words| say!(self, " ({words})", "（{words}）"))
            .unwrap_or_default()
    }
}
