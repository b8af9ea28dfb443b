//! Reads zones, slots and where cards are to go.

use super::argument::{Fields, Input};
use crate::base::Keyword;
use crate::engine::content::CardType;
use crate::engine::lua::errors::Result;
use crate::engine::lua::tables;
use crate::engine::rules::MoveOptions;
use crate::engine::state::{CardId, Place, Value, Zone, Zones};

/// Words for several zones at once.
pub const ZONE_GROUPS: [(&str, Zones); 2] = [("cards", Zones::OWNED), ("zones", Zones::HELD)];

/// The destinations that belong to no player.
pub const SHARED_PLACES: &[&str] = &["draw_pile", "discard_pile", "processing", "void"];

impl Input<'_> {
    /// Zones or groups of them. `true` is hand and equipment.
    pub fn zones(self) -> Result<Zones> {
        if let Value::Bool(true) = self.value {
            return Ok(Zones::OWNED);
        }
        let mut zones = Zones::default();
        for item in self.value.items() {
            let word = self.with_value(item);
            zones = zones.union(word.keyword_or_group(&ZONE_GROUPS, only_zone)?);
        }
        Ok(zones)
    }

    /// The zones given, or hand and equipment if left out.
    pub fn zones_or_owned(self) -> Result<Zones> {
        if self.is_given() {
            self.zones()
        } else {
            Ok(Zones::OWNED)
        }
    }

    /// An equipment slot, which is named after the type of its cards.
    pub fn slot(self) -> Result<CardType> {
        self.one_of(&CardType::SLOTS.map(CardType::word))?;
        self.keyword()
    }

    pub fn destination(self) -> Result<Place> {
        match self.value {
            Value::Player(seat) => Ok(Place::Hand(*seat)),
            Value::Record(_) => self.table(&tables::DESTINATION)?.named_place(),
            _ => self.shared_place(),
        }
    }

    /// One part of a move: each of its cards, with where it goes.
    pub fn moves(self) -> Result<Vec<(CardId, Place)>> {
        let fields = self.table(&tables::MOVE)?;
        let destination = fields.get("to").destination()?;
        let cards = fields.get("cards").cards()?;
        Ok(cards.into_iter().map(|card| (card, destination)).collect())
    }

    fn shared_place(self) -> Result<Place> {
        Ok(match self.one_of(SHARED_PLACES)? {
            "draw_pile" => Place::DrawPile,
            "discard_pile" => Place::DiscardPile,
            "processing" => Place::Processing,
            _ => Place::Void,
        })
    }
}

fn only_zone(zone: Zone) -> Zones {
    Zones::default().with(zone)
}

impl Fields<'_> {
    fn named_place(&self) -> Result<Place> {
        if let Some(pile) = self.get("game_pile").optional(Input::label)? {
            for key in ["player", "zone", "pile"] {
                self.refuse_both("game_pile", key)?;
            }
            return Ok(Place::GamePile(pile));
        }
        self.refuse_both("zone", "pile")?;
        let seat = self.get("player").player()?;
        if let Some(pile) = self.get("pile").optional(Input::label)? {
            return Ok(Place::Pile(seat, pile));
        }
        let zone = self
            .get("zone")
            .optional(|zone| zone.one_of(&["hand", "equipment", "delayed"]))?;
        Ok(match zone {
            Some("equipment") => Place::Equipment(seat),
            Some("delayed") => Place::Delayed(seat),
            _ => Place::Hand(seat),
        })
    }

    /// Adds the keys that say who sees the cards to the options of a move.
    pub fn add_visibility(&self, options: MoveOptions) -> Result<MoveOptions> {
        let hidden = self.get("hidden").flag()?;
        Ok(MoveOptions {
            face_down: self.get("face_down").flag()? || hidden,
            hidden,
            face_up: self.get("face_up").flag()?,
            seen_by: self.get("visible").viewers()?,
            ..options
        })
    }
}
