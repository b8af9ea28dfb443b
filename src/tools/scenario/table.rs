//! Building the state that a scenario starts from: its mode, its piles and its players.

use super::card_matching::converted_face;
use super::format::SETUP_PHASE;
use super::names::{NameResolver, Resolved};
use super::opening::starts_at_opening;
use super::planner::Planner;
use super::table_defaults::default_pool;
use crate::base::source::{Diagnostic, normalize};
use crate::base::{Name, Random, Seat, Seats};
use crate::engine::content::{CardType, Face, Node, options_that_are_on};
use crate::engine::rules::{Rulebook, limits};
use crate::engine::state::{
    FixedValues, Holder, Lasts, Life, Opening, Phase, Place, Player, Stage, State,
};

impl Planner<'_> {
    pub(super) fn lay_table(&mut self, scenario: &Node) -> Resolved<State> {
        let players = scenario.list("players");
        let mode = self.mode(scenario)?;
        let seed = scenario.integer("seed").unwrap_or(0);
        let mut state = State::new(mode, players.len(), Random::new(seed, 0));
        let options = self.option_values(scenario, mode);
        let own_deck = self.names.book.content.deck_of(mode, &options);
        state.options = options_that_are_on(options);
        state.general_pool = self.general_pool(scenario, mode).into();
        self.set_turn(&mut state, scenario);
        if !has_written_roles(scenario) {
            give_default_roles(self.names.book, &mut state);
        }
        self.fill_piles(&mut state, scenario, own_deck)?;
        for (seat, player) in state.seats().zip(players) {
            self.seat_player(&mut state, seat, player);
            self.set_positions(&mut state, seat, player);
            self.set_concealment(&mut state, seat, player);
            self.set_attributes(&mut state, seat, player);
            self.set_slots(&mut state, seat, player);
            self.set_charge(&mut state, seat, player);
            self.set_skill_states(&mut state, seat, player);
        }
        self.lay_general_piles(&mut state, scenario);
        if state.players.iter().any(Player::has_deputy_or_hidden) {
            leave_kingdoms_to_the_mode(&mut state);
        } else if matches!(state.stage, Stage::Prepared(_)) {
            self.assume_kingdoms(&mut state);
        }
        // Everybody is seated first, because the skills at the table decide what marks are called.
        let likely_packs = packs_in_play(self.names.book, &state);
        for (seat, player) in state.seats().zip(players) {
            self.give_cards(&mut state, seat, player)?;
            self.turn_face_up(&mut state, seat, player);
            self.give_piles(&mut state, Some(seat), player, &likely_packs)?;
            self.set_life(&mut state, seat, player);
        }
        self.give_piles(&mut state, None, scenario, &likely_packs)?;
        for (seat, player) in state.seats().zip(players) {
            self.give_marks_and_notes(&mut state, Holder::Player(seat), player, &likely_packs)?;
            self.arm_effects(&mut state, seat, player);
            self.count_uses(&mut state, seat, player);
        }
        self.give_marks_and_notes(&mut state, Holder::Game, scenario, &likely_packs)?;
        Ok(state)
    }

    fn mode(&self, scenario: &Node) -> Resolved<Name> {
        let written = match scenario.string("mode") {
            Some(written) => written,
            None if has_written_roles(scenario) => "standard:identity",
            None => "standard:free",
        };
        let node = scenario.get("mode").unwrap_or(scenario);
        self.names
            .mode(written)
            .map_err(|unknown| node.locate(unknown))
    }

    fn general_pool(&mut self, scenario: &Node, mode: Name) -> Vec<Name> {
        match scenario.get("general_pool") {
            Some(pool) => self.resolve_all(pool.items(), NameResolver::general),
            None => default_pool(&self.names.book.content, mode),
        }
    }

    fn set_turn(&mut self, state: &mut State, scenario: &Node) {
        let player = self.resolve_key(scenario, "turn", NameResolver::player);
        state.turn.player = player.unwrap_or_default();
        if starts_at_opening(scenario) {
            let opening = Opening::Chosen;
            state.stage = Stage::Setup { opening };
        }
        if scenario.string("phase") == Some(SETUP_PHASE) || starts_at_opening(scenario) {
            state.order.rotate_left(state.turn.player.index());
        } else {
            state.stage = Stage::Prepared(scenario.keyword("phase").unwrap_or(Phase::Play));
        }
    }

    /// After the set-up nobody is asked, so a general with several kingdoms is of the first.
    fn assume_kingdoms(&self, state: &mut State) {
        let generals = &self.names.book.content.generals;
        for player in &mut state.players {
            if player.kingdom.is_none()
                && !player.fixed.kingdom
                && let Some(general) = player.general.and_then(|id| generals.get(id))
            {
                player.kingdom = general.kingdom();
            }
        }
    }

    /// `own_deck` is the deck that the mode or an option brings.
    fn fill_piles(
        &mut self,
        state: &mut State,
        scenario: &Node,
        own_deck: Option<Name>,
    ) -> Resolved<()> {
        let mut draw_pile = self.deck(scenario, own_deck);
        state.random.shuffle(&mut draw_pile);
        // A scenario lists the top card first, and the state keeps it last.
        let top_cards = self.cards(scenario.list("draw_pile"));
        draw_pile.extend(top_cards.into_iter().rev());
        create_cards(state, &draw_pile, Place::DrawPile, scenario)?;

        let discard_pile = self.cards(scenario.list("discard_pile"));
        create_cards(state, &discard_pile, Place::DiscardPile, scenario)
    }

    fn deck(&mut self, scenario: &Node, own_deck: Option<Name>) -> Vec<Face> {
        let id = match scenario.string("deck") {
            Some("none") => None,
            Some(_) => self.resolve_key(scenario, "deck", NameResolver::deck),
            None => own_deck.or(Some(name!("standard:standard"))),
        };
        match id.and_then(|id| self.names.book.content.decks.get(id)) {
            Some(deck) => deck.cards.clone(),
            None => Vec::new(),
        }
    }

    /// Gives the player a general, skills and a role.
    fn seat_player(&mut self, state: &mut State, seat: Seat, written: &Node) {
        let book = self.names.book;
        let general = self.resolve_key(written, "general", NameResolver::general);
        let opening = Opening::Chosen;
        if general.is_some() || state.stage != (Stage::Setup { opening }) {
            let general = general.unwrap_or(name!("standard:soldier"));
            book.seat_general(state, seat, general, None);
            self.seat_deputy(state, seat, written);
        }
        self.give_skills(state, seat, written);
        let mode = state.mode;
        if let Some(role) = self.resolve_key(written, "role", |names, id| names.role(mode, id)) {
            book.seat_role(state, seat, role);
        }
    }

    /// Overrides what the general and the role gave the player.
    fn set_attributes(&mut self, state: &mut State, seat: Seat, written: &Node) {
        let player = state.player_mut(seat);
        if let Some(kingdom) = self.resolve_key(written, "kingdom", NameResolver::kingdom_or_none) {
            player.kingdom = kingdom;
        }
        player.fixed = FixedValues {
            hp: written.get("hp").is_some() || written.flag("alive") == Some(false),
            max_hp: written.get("max_hp").is_some(),
            kingdom: written.get("kingdom").is_some(),
        };
        player.gender = written.keyword("gender").unwrap_or(player.gender);
        let starts_wounded = player.hp < player.max_hp;
        player.max_hp = written.integer("max_hp").unwrap_or(player.max_hp);
        let starting_hp = if starts_wounded {
            player.hp.min(player.max_hp)
        } else {
            player.max_hp
        };
        player.hp = written.integer("hp").unwrap_or(starting_hp);
        player.shield = written.integer("shield").unwrap_or(player.shield);
        player.chained = written.flag("chained").unwrap_or(false);
        player.face_down = written.flag("face_down").unwrap_or(false);

        // It is the mode that will say how much two generals have.
        if player.has_deputy_or_hidden() && !player.fixed.max_hp {
            player.max_hp = player.max_hp.max(player.hp);
        }
        let hp = player.hp;
        let max_hp = player.max_hp;
        if hp > max_hp
            && let Some(node) = written.get("hp")
        {
            let message = text!(
                "hp is {hp}, but max hp is {max_hp}",
                "体力为 {hp}，但体力上限为 {max_hp}"
            );
            let help = text!("raise `max_hp` too", "请同时提高 `max_hp`");
            self.mistakes.push(node.error(message).help(help));
        }
    }

    fn give_cards(&mut self, state: &mut State, seat: Seat, written: &Node) -> Resolved<()> {
        let hand = self.cards(written.list("hand"));
        create_cards(state, &hand, Place::Hand(seat), written)?;
        self.fill_zone(state, Place::Equipment(seat), written, "equipment")?;
        self.fill_zone(state, Place::Delayed(seat), written, "delayed")
    }

    /// Puts the cards that `key` lists in an equipment or judgement zone.
    fn fill_zone(
        &mut self,
        state: &mut State,
        place: Place,
        written: &Node,
        key: &str,
    ) -> Resolved<()> {
        for node in written.list(key) {
            let Some((card, printed)) =
                self.resolve(node, |names, text| zone_card(names, text, place))
            else {
                continue;
            };
            if let Err(mistake) = check_placement(self.names.book, state, card, place) {
                self.mistakes.push(node.locate(mistake));
                continue;
            }
            create_cards(state, &[printed.unwrap_or(card)], place, written)?;
            if printed.is_some()
                && let Some(created) = state.cards.last_mut()
            {
                created.acts_as = Some(card.kind);
            }
        }
        Ok(())
    }

    /// Makes the player dead if `alive` says so. Their cards must have been made.
    fn set_life(&mut self, state: &mut State, seat: Seat, written: &Node) {
        let Some(node) = written.get("alive") else {
            return;
        };
        if node.as_bool() == Some(true) {
            return;
        }
        let mut places = state.cards.iter().map(|card| card.place);
        if state.turn.player == seat || places.any(|place| place.holder() == Some(seat)) {
            self.mistakes.push(node.error(text!(
                "a dead player can have neither cards nor the turn",
                "已死亡的角色不能有牌，也不能是当前回合角色"
            )));
        }
        let player = state.player_mut(seat);
        player.life = Life::Dead;
        player.role_known = true;
        player.hp = written.integer("hp").unwrap_or(0);
    }

    fn turn_face_up(&mut self, state: &mut State, seat: Seat, written: &Node) {
        for node in written.list("face_up") {
            let Some(wanted) = self.resolve(node, NameResolver::card) else {
                continue;
            };
            let mut hand = state.player(seat).hand.iter().copied();
            match hand.find(|id| state.card(*id).face.matches(&wanted) && !state.is_face_up(*id)) {
                Some(card) => state.turn_face_up(card, Lasts::Game),
                None => self.mistakes.push(node.error(text!(
                    "a card in `face_up` must be in `hand` too",
                    "`face_up` 中的牌须同时写在 `hand` 中"
                ))),
            }
        }
    }

    /// Makes the piles of a player, or with `None` those of the game.
    fn give_piles(
        &mut self,
        state: &mut State,
        holder: Option<Seat>,
        written: &Node,
        likely_packs: &[Name],
    ) -> Resolved<()> {
        let piles = written.table("piles");
        let hidden = written.list("hidden_piles");
        for pile in piles {
            let Some(name) = self.mark_name(pile, likely_packs) else {
                continue;
            };
            let place = match holder {
                Some(seat) => Place::Pile(seat, name),
                None => Place::GamePile(name),
            };
            create_cards(state, &self.cards(pile.node.items()), place, written)?;
            if hidden.iter().any(|node| node.as_str() == Some(&pile.key)) {
                for card in state.cards_at(place).to_vec() {
                    state.card_mut(card).seen_by = Seats::NONE;
                }
            }
        }
        for node in hidden {
            if piles.iter().all(|pile| node.as_str() != Some(&pile.key)) {
                self.mistakes.push(node.error(text!(
                    "a name in `hidden_piles` must be in `piles` too",
                    "`hidden_piles` 中的名字须同时写在 `piles` 中"
                )));
            }
        }
        Ok(())
    }
}

/// Where there are pairs, the mode may have its own way of giving kingdoms, in seat order.
fn leave_kingdoms_to_the_mode(state: &mut State) {
    for player in &mut state.players {
        if !player.fixed.kingdom {
            player.kingdom = None;
        }
    }
}

fn has_written_roles(scenario: &Node) -> bool {
    let players = scenario.list("players");
    players.iter().any(|player| player.get("role").is_some())
}

/// Gives out the roles that the mode lists for a table of this size, in seat order.
fn give_default_roles(book: &Rulebook, state: &mut State) {
    let Some(roles) = book.mode(state.mode).tables.get(&state.players.len()) else {
        return;
    };
    for (seat, role) in state.seats().zip(roles) {
        book.seat_role(state, seat, *role);
    }
}

/// The packs of the skills that the players have.
fn packs_in_play(book: &Rulebook, state: &State) -> Vec<Name> {
    let mut skills = Vec::new();
    for player in &state.players {
        skills.extend(player.skills.iter().map(|grant| grant.skill));
        skills.extend(player.hidden.iter().flat_map(|general| &general.skills));
        if let Some(concealed) = &player.concealed {
            skills.extend(&concealed.skills);
        }
    }
    skills
        .into_iter()
        .filter_map(|skill| book.skill_or_named_effect(skill))
        .map(|script| book.script(script).pack)
        .collect()
}

/// A card of an equipment or judgement zone. For a delayed trick that is written `NAME with CARD`,
/// also the card that it was made from.
fn zone_card(names: &NameResolver, written: &str, place: Place) -> Resolved<(Face, Option<Face>)> {
    let whole = names.card(written);
    if whole.is_err()
        && matches!(place, Place::Delayed(_))
        && let Some((trick, printed)) = normalize(written).split_once(" with ")
    {
        return Ok((names.card(trick)?, Some(names.card(printed)?)));
    }
    Ok((whole?, None))
}

/// Fails unless the rules let the card lie in that equipment or judgement zone.
fn check_placement(book: &Rulebook, state: &State, card: Face, place: Place) -> Resolved<()> {
    let id = card.kind.bare();
    let card_type = book.card(card.kind).card_type;
    let present = state.cards_at(place).iter();
    let present: Vec<Name> = present
        .map(|other| converted_face(state.card(*other)).kind)
        .collect();
    let is_same_type = |kind: &&Name| book.card(**kind).card_type == card_type;
    let in_slot = present.iter().filter(is_same_type).count();
    let capacity = match (place, card_type.slot()) {
        (Place::Equipment(seat), Some(slot)) => usize::from(state.player(seat).slots[slot]),
        _ => 0,
    };
    let message = match place {
        Place::Equipment(_) if card_type.slot().is_none() => {
            text!("`{id}` is not equipment", "`{id}` 不是装备牌")
        }
        Place::Equipment(_) if capacity == 0 => {
            text!("the slot for `{id}` is disabled", "`{id}` 的装备栏已被废除")
        }
        Place::Equipment(_) if in_slot >= capacity => text!(
            "the slot for `{id}` is already taken",
            "`{id}` 的装备栏已被占用"
        ),
        Place::Delayed(_) if card_type != CardType::DelayedTrick => {
            text!("`{id}` is not a delayed trick", "`{id}` 不是延时锦囊牌")
        }
        Place::Delayed(_) if present.contains(&card.kind) => text!(
            "a judgement zone holds only one `{id}`",
            "判定区里只能有一张 `{id}`"
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::error(message))
}

/// Adds cards to the game. If that makes too many, the error points at `written`.
fn create_cards(state: &mut State, cards: &[Face], place: Place, written: &Node) -> Resolved<()> {
    let limit = limits::CARDS;
    if state.cards.len() + cards.len() > limit {
        return Err(written.error(text!(
            "a game holds at most {limit} cards",
            "一局游戏最多有 {limit} 张牌"
        )));
    }
    for face in cards {
        state.create_card(*face, place);
    }
    Ok(())
}
