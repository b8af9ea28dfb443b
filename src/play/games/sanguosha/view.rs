//! The table with all cards open, and each secret marked with the seats whose own views show it.

use super::Sanguosha;
use super::narrator::{BilingualNarrator, keyword};
use crate::base::{Name, Seat, Seats, Text};
use crate::engine::rules::{Game, LogEvent, PlayerStatus, PlayerView, View};
use crate::engine::state::{CardId, Holder, Life, State, Value, Zone, Zones};
use crate::play::room::Hosted;
use crate::protocol::{self, Badge, BadgeKind, Card, Outcome, Pile, SeatView, Term};

/// Of the discard pile.
const NEWEST_SHOWN: usize = 3;

struct ViewBuilder<'a> {
    teller: &'a BilingualNarrator,
    game: &'a Game,
    state: &'a State,
    spectator: View<'a>,
    by_seat: Vec<View<'a>>,
}

/// Ranges and distances cost calls of scripts, so only `people` get them.
pub(super) fn view(
    teller: &BilingualNarrator,
    game: &Game,
    people: &[Seat],
) -> protocol::ViewWithSecrets {
    let (spectator, state) = (game.view(None), &*game.state());
    let by_seat = state.seats().map(|seat| game.view(Some(seat))).collect();
    let (painter, table) = (
        ViewBuilder {
            teller,
            game,
            state,
            spectator,
            by_seat,
        },
        spectator.table(),
    );
    let seats = state.seats().zip(&table.players);
    let newest = &state.discard_pile[state.discard_pile.len().saturating_sub(NEWEST_SHOWN)..];
    protocol::View {
        game: Sanguosha.id().into(),
        mode: teller.title(table.mode),
        viewer: None,
        round: table.round,
        round_label: (table.round > 0).then(|| text!("round {}", "第{}轮", table.round)),
        phase: table.phase.map(keyword),
        current: table.current,
        seats: seats
            .map(|(seat, player)| painter.seat(seat, player, people.contains(&seat)))
            .collect(),
        order: table.order,
        table: painter.cards(&state.processing),
        piles: vec![
            painter.pile(keyword(Zone::DrawPile), table.draw_pile, &[]),
            painter.pile(keyword(Zone::DiscardPile), state.discard_pile.len(), newest),
        ],
        badges: Vec::new(),
        result: table.outcome.map(|outcome| {
            let winners: Vec<Seat> = outcome.winners.iter().collect();
            let roles = state.players.iter().map(|player| player.role).collect();
            let notice = LogEvent::GameOver {
                ending: outcome.ending,
                winners: winners.clone(),
                roles,
            };
            Outcome {
                winners,
                line: teller
                    .text_if(|narrator| narrator.notice(&notice))
                    .unwrap_or_default(),
            }
        }),
    }
}

impl ViewBuilder<'_> {
    fn seen_by(&self, sees: impl Fn(&View) -> bool) -> Option<Seats> {
        (!sees(&self.spectator)).then(|| {
            self.by_seat
                .iter()
                .filter(|view| sees(view))
                .flat_map(|it| it.viewer)
                .collect()
        })
    }

    fn cards(&self, ids: &[CardId]) -> Vec<Card> {
        let card = |id: &CardId| Card {
            seen_by: self.seen_by(|view| view.sees(*id)),
            ..self.teller.card(self.game.card(*id).face())
        };
        ids.iter().map(card).collect()
    }

    fn pile(&self, Term { id, name, .. }: Term, count: usize, cards: &[CardId]) -> Pile {
        Pile {
            id,
            name,
            count,
            cards: self.cards(cards),
        }
    }

    fn seat(&self, seat: Seat, shown: &PlayerView, is_person: bool) -> SeatView {
        let (teller, player) = (self.teller, self.state.player(seat));
        let PlayerStatus {
            general,
            kingdom,
            life,
            hp,
            max_hp,
            hand_size,
            ..
        } = shown.standing;
        let measures = is_person && player.is_alive() && self.spectator.round() > 0;
        let distance = |other| {
            self.state
                .player(other)
                .is_alive()
                .then(|| self.spectator.distance(seat, other))
        };
        let pile =
            |(name, cards): &(Name, Vec<CardId>)| self.pile(teller.word(*name), cards.len(), cards);
        SeatView {
            seat,
            name: teller.text(|narrator| narrator.seat(seat)),
            general: general.map(|id| teller.general(id)),
            kingdom: kingdom.map(|id| teller.word(id)),
            color: kingdom
                .and_then(|id| Some(teller.book.content.kingdoms.get(&id)?.color.clone())),
            role: player
                .role
                .map(|id| Term::new(id, teller.text(|narrator| narrator.role(id)))),
            role_seen_by: self.seen_by(|view| view.standing(seat).role.is_some()),
            life: match life {
                Life::Alive => protocol::Life::Alive,
                Life::Benched => protocol::Life::Benched,
                Life::Dead => protocol::Life::Dead,
            },
            hp: general.map(|_| hp),
            max_hp: general.map(|_| max_hp),
            hand_size,
            hand: self.cards(&player.hand),
            equipment: self.cards(&player.equipment),
            delayed: self.cards(&player.delayed),
            piles: player.piles.iter().map(pile).collect(),
            skills: shown.skills.iter().map(|id| teller.title(*id)).collect(),
            badges: self.badges(seat, shown),
            range: measures.then(|| self.spectator.attack_range(seat)),
            distances: if measures {
                self.state.seats().map(distance).collect()
            } else {
                Vec::new()
            },
            ..SeatView::default()
        }
    }

    fn badges(&self, seat: Seat, shown: &PlayerView) -> Vec<Badge> {
        let (
            teller,
            PlayerStatus {
                shield,
                chained,
                face_down,
                ..
            },
        ) = (self.teller, shown.standing);
        let badge = |kind, term, value| Badge {
            kind,
            term,
            value,
            seen_by: None,
        };
        let count = |count: i32| Some(Text::same(count.to_string()));
        let status = |id, name, value| badge(BadgeKind::Status, Term::new(id, name), value);
        let statuses = [
            face_down.then(|| status("face_down", text!("face down", "已翻面"), None)),
            chained.then(|| status("chained", text!("chained", "已横置"), None)),
            (shield > 0).then(|| status("shield", text!("shield", "护甲"), count(shield))),
        ];
        let effects = shown
            .effects
            .iter()
            .map(|id| badge(BadgeKind::Effect, teller.title(*id), None));
        let marks = shown.marks.iter().map(|&(id, about, amount)| {
            let name = teller.text(|narrator| {
                narrator.word(id) + &narrator.aside(about.map(|it| narrator.seat(it)))
            });
            badge(BadgeKind::Mark, Term::new(id, name), count(amount))
        });
        let notes = self
            .state
            .notes
            .iter()
            .filter(|note| note.key.holder == Holder::Player(seat) && !note.key.is_mark);
        let notes = notes.filter_map(|note| {
            let seen_by = self.seen_by(|view| note.seen_by.admits(view.viewer));
            let value = self
                .words(&note.value)
                .filter(|_| seen_by != Some(Seats::NONE))?;
            Some(Badge {
                seen_by,
                ..badge(BadgeKind::Note, teller.word(note.key.name), Some(value))
            })
        });
        let text = |(skill, text): &(Name, Name)| {
            badge(
                BadgeKind::Note,
                teller.title(*skill),
                Some(teller.word(*text).name),
            )
        };
        let badges = statuses
            .into_iter()
            .flatten()
            .chain(effects)
            .chain(marks)
            .chain(self.card_marks(seat));
        badges
            .chain(notes)
            .chain(shown.texts.iter().map(text))
            .collect()
    }

    fn card_marks(&self, seat: Seat) -> Vec<Badge> {
        let mut marks = Vec::new();
        for id in self.game.cards_in(seat, Zones::HELD.with(Zone::Pile)) {
            for (key, count) in self.state.marks(Holder::Card(id)) {
                let face = self.game.card(id).face();
                let name = self.teller.text(|narrator| {
                    narrator.word(key.name) + &narrator.aside(Some(narrator.face(face)))
                });
                let (term, value) = (
                    Term::new(key.name, name),
                    Some(Text::same(count.to_string())),
                );
                marks.push(Badge {
                    kind: BadgeKind::Mark,
                    term,
                    value,
                    seen_by: self.seen_by(|view| view.sees(id)),
                });
            }
        }
        // The order of a hand is secret.
        marks.sort_by(|a, b| a.term.name.en.cmp(&b.term.name.en));
        marks
    }

    fn words(&self, value: &Value) -> Option<Text> {
        self.teller.text_if(|narrator| {
            let word = |value: &Value| match value {
                Value::Word(word) => Some(narrator.word(*word)),
                Value::Number(number) => Some(number.to_string()),
                Value::Player(seat) => Some(narrator.seat(*seat)),
                _ => None,
            };
            Some(narrator.list(value.items().iter().filter_map(word)))
                .filter(|words| !words.is_empty())
        })
    }
}
