//! Reads the ids of content, which a script may write with or without their pack.

use super::argument::Input;
use crate::base::Name;
use crate::engine::content::Catalog;
use crate::engine::lua::errors::{LuaCallError, Result};

impl Input<'_> {
    /// The full id of an entry of `catalog`.
    pub fn id<T>(self, catalog: &Catalog<T>) -> Result<Name> {
        let word = self.word()?;
        let packs = self.scope.visible_packs();
        // `find` is the fast way, and `resolve` explains a failure.
        if let Some(id) = catalog.find(word, packs) {
            return Ok(id);
        }
        catalog
            .resolve(word.as_str(), packs)
            .map_err(|problem| LuaCallError::from(problem).word(word))
    }

    pub fn card_kind(self) -> Result<Name> {
        self.id(&self.scope.content.cards)
    }

    pub fn skill(self) -> Result<Name> {
        self.id(self.scope.skills)
    }

    pub fn general(self) -> Result<Name> {
        self.id(&self.scope.content.generals)
    }

    pub fn kingdom(self) -> Result<Name> {
        self.name_among(self.scope.content.kingdoms.keys().copied())
    }

    /// One of some names that belong to no pack, as those of kingdoms and roles do.
    pub fn name_among(self, allowed: impl Iterator<Item = Name>) -> Result<Name> {
        let allowed: Vec<&str> = allowed.map(Name::as_str).collect();
        self.one_of(&allowed)?;
        self.word()
    }

    /// The name of a mark, pile, note or custom event. It is one that a known pack declares,
    /// or else one that is private to the pack.
    pub fn label(self) -> Result<Name> {
        let word = self.word()?;
        if word.pack().is_some() {
            return Ok(word);
        }
        let scope = self.scope;
        let declared = scope.content.marks.find(word, scope.known_packs());
        Ok(declared.unwrap_or_else(|| word.in_pack(scope.pack)))
    }

    /// An option or a prompt. It is a term if one is declared, or else the word itself.
    pub fn term(self) -> Result<Name> {
        let word = self.word()?;
        let scope = self.scope;
        let declared = scope.content.terms.find(word, scope.known_packs());
        Ok(declared.unwrap_or(word))
    }
}
