//! The rules' views in the protocol's shape.
//!
//! Nothing here decides what is secret. Each version is made from one viewer's snapshot alone, so
//! it can't hold anything that the viewer doesn't know.

use itertools::Itertools;

use super::badges::{board_badges, seat_badges};
use super::narrator::{BilingualNarrator, keyword_term};
use crate::base::{Keyword, Name, Seat};
use crate::engine::content::Face;
use crate::engine::rules::{BoardView, Game, KnownGenerals, LogEvent, PlayerView, View};
use crate::engine::state::{GeneralPosition, Life, Zone};
use crate::protocol::{
    self, Card, GeneralPile, Outcome, Pile, SeatView, Term, Versions, ViewWithSecrets, Viewpoint,
};

/// The game's id in views, lobbies and records.
pub(super) const GAME_ID: &str = "sanguosha";

/// What one viewer is shown of one seat.
#[derive(PartialEq)]
struct SeatSnapshot {
    player: PlayerView,
    side: Option<Name>,
    range: Option<i32>,
    /// Indexed by seat, with `None` for one that is out of the game.
    distances: Vec<Option<i32>>,
}

/// The table as each viewer sees it. Ranges and distances cost calls of scripts, so only `people`
/// get them, each for their own seat.
pub(super) fn view(narrator: &BilingualNarrator, game: &Game, people: &[Seat]) -> ViewWithSecrets {
    // Making a view may call scripts too, so each is made only once.
    let spectator = game.view(Viewpoint::Spectator);
    let open = game.view(Viewpoint::Open);
    let seated: Vec<View> = spectator
        .seats()
        .map(|seat| game.view(Some(seat)))
        .collect();
    let view_from = |viewpoint| match viewpoint {
        Viewpoint::Seat(seat) => &seated[seat.index()],
        Viewpoint::Spectator => &spectator,
        Viewpoint::Open => &open,
    };

    let boards = Versions::collect(seated.len(), |viewpoint| view_from(viewpoint).board());
    let board = boards.map(|board| render_board(narrator, board));

    let mut seats = Vec::new();
    for seat in spectator.seats() {
        let snapshots = Versions::collect(seated.len(), |viewpoint| {
            if viewpoint == Viewpoint::Seat(seat) && people.contains(&seat) {
                SeatSnapshot::with_reach(view_from(viewpoint), seat)
            } else {
                SeatSnapshot::new(view_from(viewpoint), seat)
            }
        });
        seats.push(snapshots.map(|snapshot| render_seat(narrator, seat, snapshot)));
    }
    ViewWithSecrets::new(board, seats)
}

impl SeatSnapshot {
    fn new(view: &View, seat: Seat) -> SeatSnapshot {
        let mut snapshot = SeatSnapshot {
            player: view.player(seat),
            side: shared_side(view, seat),
            range: None,
            distances: Vec::new(),
        };
        if are_roles_undecided(view) {
            snapshot.player.status.role = None;
            snapshot.side = None;
        }
        snapshot
    }

    fn with_reach(view: &View, seat: Seat) -> SeatSnapshot {
        let mut snapshot = SeatSnapshot::new(view, seat);
        if snapshot.player.status.life != Life::Alive || view.round() == 0 {
            return snapshot;
        }
        snapshot.range = Some(view.attack_range(seat));
        for other in view.seats() {
            snapshot.distances.push(match view.status(other).life {
                Life::Alive => Some(view.distance(seat, other)),
                Life::Benched | Life::Dead => None,
            });
        }
        snapshot
    }
}

/// An open role that everybody has before the first round only stands in for those that the opening
/// gives out.
fn are_roles_undecided(view: &View) -> bool {
    view.round() == 0
        && view.seats().all(|seat| view.is_role_public(seat))
        && view.seats().map(|seat| view.status(seat).role).all_equal()
}

/// A seat's side, if others can be on it too and the mode keeps no role secret.
fn shared_side(view: &View, seat: Seat) -> Option<Name> {
    let book = view.book();
    let status = view.status(seat);
    let side = book.side_of(view.mode(), status.role, status.kingdom)?;
    let are_roles_open = book.mode(view.mode()).roles.iter().all(|role| role.open);
    (are_roles_open && !side.alone).then_some(side.id)
}

fn render_board(narrator: &BilingualNarrator, board: BoardView) -> protocol::View {
    let draw_pile = pile(
        keyword_term(Zone::DrawPile),
        board.draw_pile_size,
        Vec::new(),
    );
    let discard_pile = pile(
        keyword_term(Zone::DiscardPile),
        board.discard_pile_size,
        narrator.cards(&board.newest_discards),
    );
    let mut piles = vec![draw_pile, discard_pile];
    piles.extend(named_piles(narrator, &board.piles));
    let round_label = match board.round {
        0 => None,
        round => Some(text!("round {round}", "第{round}轮")),
    };
    protocol::View {
        game: GAME_ID.into(),
        mode: narrator.mode(board.mode),
        viewer: None,
        round: board.round,
        round_label,
        phase: board.phase.map(keyword_term),
        current: board.current,
        seats: Vec::new(),
        table: narrator.cards(board.processing.iter().flatten()),
        piles,
        general_piles: general_piles(narrator, &board.general_piles),
        badges: board_badges(narrator, &board),
        result: outcome(narrator, &board),
        order: board.order,
    }
}

fn outcome(narrator: &BilingualNarrator, board: &BoardView) -> Option<Outcome> {
    let outcome = board.outcome?;
    let winners: Vec<Seat> = outcome.winners.iter().collect();
    let game_over = LogEvent::GameOver {
        ending: outcome.ending,
        winners: winners.clone(),
        roles: board.final_roles.clone(),
    };
    let line = narrator.text_if(|narrator| narrator.log_line(&game_over));
    Some(Outcome {
        winners,
        line: line.unwrap_or_default(),
    })
}

fn named_piles(narrator: &BilingualNarrator, piles: &[(Name, Vec<Option<Face>>)]) -> Vec<Pile> {
    let mut rendered = Vec::new();
    for (name, cards) in piles {
        let known = narrator.cards(cards.iter().flatten());
        rendered.push(pile(narrator.word(*name), cards.len(), known));
    }
    rendered
}

fn general_piles(
    narrator: &BilingualNarrator,
    piles: &[(Name, KnownGenerals)],
) -> Vec<GeneralPile> {
    let mut rendered = Vec::new();
    for (name, generals) in piles {
        let generals = generals.iter().map(|id| id.map(|id| narrator.general(id)));
        rendered.push(GeneralPile {
            id: name.bare().to_string(),
            name: narrator.word(*name).name,
            generals: generals.collect(),
        });
    }
    rendered
}

fn pile(term: Term, count: usize, cards: Vec<Card>) -> Pile {
    Pile {
        id: term.id,
        name: term.name,
        count,
        cards,
    }
}

/// Clients take a seat with no general to be still choosing, so a secret one gets a stand-in.
fn general_term(narrator: &BilingualNarrator, player: &PlayerView) -> Option<Term> {
    match player.known_general(GeneralPosition::Main) {
        Some(id) => Some(narrator.general(id)),
        None if player.is_concealed => Some(Term::new("concealed", text!("Concealed", "隐匿武将"))),
        None if !player.hidden.is_empty() => Some(Term::new("hidden", text!("Hidden", "暗将"))),
        None => None,
    }
}

fn render_seat(narrator: &BilingualNarrator, seat: Seat, snapshot: SeatSnapshot) -> SeatView {
    let player = &snapshot.player;
    let status = player.status;
    let kingdoms = &narrator.book.content.kingdoms;
    let kingdom = status.kingdom.and_then(|id| kingdoms.get(&id));
    let mut hand = narrator.cards(&player.hand);
    if !player.is_hand_in_order {
        Card::sort(&mut hand);
    }
    let mut rendered = SeatView {
        seat,
        name: narrator.text(|narrator| narrator.seat(seat)),
        general: general_term(narrator, player),
        deputy: player
            .known_general(GeneralPosition::Deputy)
            .map(|id| narrator.general(id)),
        hidden: player
            .hidden
            .iter()
            .map(|(position, _)| position.word().into())
            .collect(),
        hidden_skills: player
            .hidden_skills
            .iter()
            .map(|id| narrator.skill(*id))
            .collect(),
        kingdom: status.kingdom.map(|id| narrator.word(id)),
        color: kingdom.map(|kingdom| kingdom.color.clone()),
        role: status.role.map(|id| narrator.role(id)),
        side: snapshot.side.map(|id| narrator.word(id)),
        life: match status.life {
            Life::Alive => protocol::Life::Alive,
            Life::Benched => protocol::Life::Benched,
            Life::Dead => protocol::Life::Dead,
        },
        score: player.score.map(i64::from),
        hand_size: status.hand_size,
        hand,
        equipment: narrator.cards(&player.equipment),
        delayed: narrator.cards(&player.delayed),
        piles: named_piles(narrator, &player.piles),
        general_piles: general_piles(narrator, &player.general_piles),
        skills: player.skills.iter().map(|id| narrator.skill(*id)).collect(),
        badges: seat_badges(narrator, player),
        range: snapshot.range,
        distances: snapshot.distances,
        ..SeatView::default()
    };
    // A seat has no hp to speak of until it has a general.
    if rendered.general.is_some() {
        rendered.hp = Some(status.hp);
        rendered.max_hp = Some(status.max_hp);
    }
    rendered
}
