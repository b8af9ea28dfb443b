//! Laying out the table that a scenario describes.

use super::names::Resolved;
use super::plan::Planner;
use crate::base::source::Diagnostic;
use crate::base::{Name, Random, Seat};
use crate::engine::content::{CardType, Face, Node, Origin, TomlEntry};
use crate::engine::rules::limits;
use crate::engine::state::{Lasts, NoteKey, Phase, Place, Stage, State};

impl Planner<'_> {
    pub(super) fn lay_table(&mut self, scenario: &Node) -> Resolved<State> {
        let (book, players) = (self.names.book, scenario.list("players"));
        let has_roles = players.iter().any(|player| player.get("role").is_some());
        let mode = scenario.string("mode").unwrap_or(if has_roles {
            "standard:identity"
        } else {
            "standard:free"
        });
        let mode = self
            .names
            .mode(mode)
            .map_err(|unknown| scenario.get("mode").unwrap_or(scenario).place(unknown))?;
        let mut state = State::new(
            mode,
            players.len(),
            Random::new(scenario.integer("seed").unwrap_or(0), 0),
        );

        state.general_pool = self.general_pool(scenario).into();
        state.turn.player = self
            .resolve(scenario.get("turn"), |names, id| names.player(id))
            .unwrap_or_default();
        if scenario.string("phase") == Some("setup") {
            state.order.rotate_left(state.turn.player.index());
        } else {
            state.stage = Stage::Prepared(scenario.keyword("phase").unwrap_or(Phase::Play));
        }
        let usual_roles = book
            .mode(mode)
            .tables
            .get(&players.len())
            .filter(|_| !has_roles);
        for (seat, role) in state.seats().zip(usual_roles.into_iter().flatten()) {
            book.seat_role(&mut state, seat, *role);
        }

        let mut deck = self.deck(scenario);
        state.random.shuffle(&mut deck);
        deck.extend(self.cards(scenario.list("draw_pile")).into_iter().rev());
        put(&mut state, deck, Place::DrawPile, scenario)?;
        put(
            &mut state,
            self.cards(scenario.list("discard_pile")),
            Place::DiscardPile,
            scenario,
        )?;
        for (seat, player) in state.seats().zip(players) {
            self.seat_player(&mut state, seat, player);
        }
        for (seat, player) in state.seats().zip(players) {
            self.give_belongings(&mut state, seat, player)?;
        }
        Ok(state)
    }

    fn general_pool(&mut self, scenario: &Node) -> Vec<Name> {
        if let Some(pool) = scenario.get("general_pool") {
            return self.resolve_all(pool.items(), |names, id| names.general(id));
        }
        let content = &self.names.book.content;
        let originals = || {
            content
                .packs
                .iter()
                .filter(|pack| pack.origin == Origin::Original)
        };
        let is_original = |id: Name| originals().any(|pack| id.pack() == Some(pack.id));
        content
            .generals
            .iter()
            .filter(|(id, general)| !general.hidden && is_original(*id))
            .map(|(id, _)| id)
            .collect()
    }

    fn deck(&mut self, scenario: &Node) -> Vec<Face> {
        let deck = match scenario.string("deck") {
            Some("none") => None,
            Some(_) => self.resolve(scenario.get("deck"), |names, id| names.deck(id)),
            None => Some(name!("standard:standard")),
        };
        deck.and_then(|deck| self.names.book.content.decks.get(deck))
            .map_or(Vec::new(), |deck| deck.cards.clone())
    }

    fn seat_player(&mut self, state: &mut State, seat: Seat, written: &Node) {
        let (book, mode) = (self.names.book, state.mode);
        let general = self.resolve(written.get("general"), |names, id| names.general(id));
        book.seat_general(
            state,
            seat,
            general.unwrap_or(name!("standard:soldier")),
            None,
        );
        for skill in self.resolve_all(written.list("skills"), |names, id| names.skill(id)) {
            if !state.player(seat).holds(skill) {
                state.grant(seat, skill);
            }
        }
        if let Some(role) = self.resolve(written.get("role"), |names, id| names.role(mode, id)) {
            book.seat_role(state, seat, role);
        }
        let player = state.player_mut(seat);
        player.kingdom = self
            .resolve(written.get("kingdom"), |names, id| names.kingdom(id))
            .or(player.kingdom);
        player.gender = written.keyword("gender").unwrap_or(player.gender);
        player.max_hp = written.integer("max_hp").unwrap_or(player.max_hp);
        player.hp = written.integer("hp").unwrap_or(player.max_hp);
        player.shield = written.integer("shield").unwrap_or(0);
        player.chained = written.flag("chained").unwrap_or(false);
        player.face_down = written.flag("face_down").unwrap_or(false);
        if let Some(node) = written.get("hp").filter(|_| player.hp > player.max_hp) {
            let (hp, most) = (player.hp, player.max_hp);
            let excess = node.error(text!(
                "hp is {hp}, but max hp is {most}",
                "体力为 {hp}，但体力上限为 {most}"
            ));
            self.mistakes
                .push(excess.help(text!("raise `max_hp` too", "请同时提高 `max_hp`")));
        }
    }

    fn give_belongings(&mut self, state: &mut State, seat: Seat, written: &Node) -> Resolved<()> {
        put(
            state,
            self.cards(written.list("hand")),
            Place::Hand(seat),
            written,
        )?;
        for (key, place) in [
            ("equipment", Place::Equipment(seat)),
            ("delayed", Place::Delayed(seat)),
        ] {
            for node in written.list(key) {
                let card = self.resolve(Some(node), |names, card| names.card(card));
                let card = card.and_then(|card| {
                    node.report(self.fitting(state, card, place), &mut self.mistakes)
                });
                put(state, card.into_iter().collect(), place, written)?;
            }
        }
        let held = state.players.iter().flat_map(|player| &player.skills);
        let scripts = held.filter_map(|held| self.names.book.holdable(held.skill));
        let packs_in_play: Vec<Name> = scripts
            .map(|script| self.names.book.script(script).pack)
            .collect();
        for mark in written.table("marks") {
            if let Some((name, count)) = self
                .mark_name(mark, &packs_in_play)
                .zip(mark.node.as_integer())
            {
                state.add_mark(NoteKey::mark(seat, name), count as i32, Lasts::Game);
            }
        }
        for pile in written.table("piles") {
            if let Some(name) = self.mark_name(pile, &packs_in_play) {
                put(
                    state,
                    self.cards(pile.node.items()),
                    Place::Pile(seat, name),
                    written,
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn mark_name(&mut self, entry: &TomlEntry, likely_packs: &[Name]) -> Option<Name> {
        let name = self.names.mark(&entry.key, likely_packs);
        name.map_err(|unknown| self.mistakes.push(unknown.at(entry.location.clone())))
            .ok()
    }

    /// The card, if the rules let it lie in that equipment or judgement zone.
    fn fitting(&self, state: &State, card: Face, place: Place) -> Resolved<Face> {
        let book = self.names.book;
        let (id, card_type) = (card.kind.bare(), book.card(card.kind).card_type);
        let mut present = state
            .cards_at(place)
            .iter()
            .map(|other| state.card(*other).face.kind);
        Err(Diagnostic::error(match place {
            Place::Equipment(_) if card_type.slot().is_none() => {
                text!("`{id}` is not equipment", "`{id}` 不是装备牌")
            }
            Place::Equipment(_) if present.any(|other| book.card(other).card_type == card_type) => {
                text!(
                    "the slot for `{id}` is already taken",
                    "`{id}` 的装备栏已被占用"
                )
            }
            Place::Delayed(_) if card_type != CardType::DelayedTrick => {
                text!("`{id}` is not a delayed trick", "`{id}` 不是延时锦囊牌")
            }
            Place::Delayed(_) if present.any(|other| other == card.kind) => {
                text!(
                    "a judgement zone holds only one `{id}`",
                    "判定区里只能有一张 `{id}`"
                )
            }
            _ => return Ok(card),
        }))
    }
}

fn put(state: &mut State, cards: Vec<Face>, place: Place, written: &Node) -> Resolved<()> {
    let limit = limits::CARDS;
    if state.cards.len() + cards.len() > limit {
        return Err(written.error(text!(
            "a game holds at most {limit} cards",
            "一局游戏最多有 {limit} 张牌"
        )));
    }
    for face in cards {
        state.create_card(face, place);
    }
    Ok(())
}
