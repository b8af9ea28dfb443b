//! The narrator, and the names and short phrases from which it builds its sentences.

use super::glossary::Glossary;
use crate::base::{Keyword, Lang, Name, Seat, Text, printable};
use crate::engine::content::Face;
use crate::engine::rules::{Rulebook, Script, face_down_number};

/// Puts a game into words in one language. Every string that it returns is safe to print.
#[derive(Clone, Debug)]
pub struct Narrator {
    pub lang: Lang,
    glossary: Glossary,
    /// Indexed by seat. A seat with no name goes by its number.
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

    /// An English narrator and a Chinese one, in that order.
    pub fn in_both_languages(book: &Rulebook) -> [Narrator; 2] {
        let english = Narrator::new(book, Lang::En, Vec::new());
        let mut chinese = english.clone();
        chinese.lang = Lang::Zh;
        [english, chinese]
    }

    /// From now on, calls roles what this mode calls them. A narrator serves games of one mode.
    pub fn enter_mode(&mut self, mode: Name) {
        self.glossary.prefer_roles_of(mode);
    }

    pub fn seat(&self, seat: Seat) -> String {
        let name = match self.seat_names.get(seat.index()) {
            Some(name) => printable(name),
            None => say!(self, "Seat {}", "{}号位", seat.index() + 1),
        };
        if self.reader == Some(seat) {
            say!(self, "{name} (you)", "{name}（你）")
        } else {
            name
        }
    }

    pub fn seats(&self, seats: &[Seat]) -> String {
        self.list(seats.iter().map(|seat| self.seat(*seat)))
    }

    /// Turns "A (you)'s", which is not English, into "your".
    pub(super) fn address_reader(&self, line: String) -> String {
        let Some(reader) = self.reader else {
            return line;
        };
        let possessive = self.seat(reader) + "'s";
        let line = match line.strip_prefix(&possessive) {
            Some(rest) => format!("Your{rest}"),
            None => line,
        };
        line.replace(&possessive, "your")
    }

    /// The name of an option, prompt, mark or note.
    pub fn word(&self, word: Name) -> String {
        let name = self.glossary.word(word);
        if name.is_none()
            && let Some(number) = face_down_number(word.as_str())
        {
            return say!(self, "Face-down general {number}", "暗将{number}");
        }
        self.name_or_id(name, word)
    }

    pub fn general(&self, id: Name) -> String {
        self.name_or_id(self.glossary.generals.get(&id), id)
    }

    pub fn role(&self, id: Name) -> String {
        self.name_or_id(self.glossary.roles.get(&id), id)
    }

    /// The name of a kind of card, or else of a skill or a mode.
    pub fn title(&self, id: Name) -> String {
        self.as_title(self.glossary.titles.get(&id), id)
    }

    /// Like [`Narrator::title`], but a skill goes before a card that shares its id.
    pub fn skill(&self, id: Name) -> String {
        match self.glossary.skills.get(&id) {
            Some(name) => self.as_title(Some(name), id),
            None => self.title(id),
        }
    }

    /// The name of the skill, card or mode that a script belongs to.
    pub(super) fn script_title(&self, book: &Rulebook, script: &Script) -> String {
        self.as_title(Some(&book.script_title(script)), script.title)
    }

    fn as_title(&self, name: Option<&Text>, id: Name) -> String {
        let name = self.name_or_id(name, id);
        say!(self, "{name}", "【{name}】")
    }

    fn name_or_id(&self, name: Option<&Text>, id: Name) -> String {
        match name {
            Some(name) => printable(name.get(self.lang)),
            None => printable(id.bare().as_str()),
        }
    }

    pub(super) fn keyword(&self, keyword: impl Keyword) -> String {
        keyword.text().get(self.lang).into()
    }

    /// Such as "Slash ♠7".
    pub fn face(&self, face: Face) -> String {
        let name = self.title(face.kind);
        let corner = face.corner();
        if corner.is_empty() {
            name
        } else {
            say!(self, "{name} {corner}", "{name}{corner}")
        }
    }

    pub fn faces(&self, faces: &[Face]) -> String {
        self.list(faces.iter().map(|face| self.face(*face)))
    }

    /// Such as "2 cards".
    pub fn card_count(&self, count: usize) -> String {
        if count == 1 {
            say!(self, "1 card", "1张牌")
        } else {
            say!(self, "{count} cards", "{count}张牌")
        }
    }

    /// Joins the items with commas.
    pub fn list(&self, items: impl IntoIterator<Item = String>) -> String {
        let items: Vec<String> = items.into_iter().collect();
        items.join(self.lang.pick(", ", "、"))
    }

    /// The words in brackets, ready to append, or an empty string for `None`.
    pub fn optional_in_brackets(&self, words: Option<String>) -> String {
        match words {
            Some(words) => self.in_brackets(&words),
            None => String::new(),
        }
    }

    /// The words in brackets, ready to append.
    pub(super) fn in_brackets(&self, words: &str) -> String {
        say!(self, " ({words})", "（{words}）")
    }

    /// Like [`Narrator::in_brackets`], but leaves out brackets that would be empty.
    pub(super) fn in_brackets_if_any(&self, words: &str) -> String {
        if words.is_empty() {
            String::new()
        } else {
            self.in_brackets(words)
        }
    }

    /// The name in brackets of the skill or card that caused something, if there is one.
    pub(super) fn cause_in_brackets(&self, cause: Option<Name>) -> String {
        self.optional_in_brackets(cause.map(|cause| self.title(cause)))
    }
}
