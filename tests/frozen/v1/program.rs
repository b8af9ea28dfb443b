//! A program that uses every public Rust item.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use sanguosha::protocol::{
    Badge, BadgeKind, Bounds, Card, CardKey, Event, Life, Next, Offer, OfferKind, OfferOption, Outcome, Picking, Pile,
    Place, PoolCard, Question, QuestionId, Seat, SeatView, Selection, Term, Text, View, Weight, Zone,
};
use sanguosha::{Answer, Ask, Controller, Engine, Error, Played, Setup};

/// Compiles only while each field is public and has its type.
macro_rules! fields {
    ($($owner:ty { $($field:ident: $type:ty),+ })+) => {
        $(const _: fn(&$owner) = |value| { $(let _: &$type = &value.$field;)+ };)+
    };
}

fields! {
    Text { en: String, zh: String }
    Term { id: String, name: Text, rule: Option<String> }
    Card {
        id: String, name: Text, corner: String, suit: Option<String>, rank: Option<u8>, color: Option<String>,
        card_type: Option<String>, rule: Option<String>
    }
    Pile { id: String, name: Text, count: usize, cards: Vec<Card> }
    Place { zone: Zone, seat: Option<Seat>, pile: Option<String>, index: Option<usize> }
    Badge { kind: BadgeKind, term: Term, value: Option<Text> }
    SeatView {
        seat: Seat, name: Text, general: Option<Term>, kingdom: Option<Term>, color: Option<String>,
        role: Option<Term>, life: Life, hp: Option<i32>, max_hp: Option<i32>, score: Option<i64>, hand_size: usize,
        hand: Vec<Card>, equipment: Vec<Card>, delayed: Vec<Card>, played: Vec<Card>, said: Option<Text>,
        piles: Vec<Pile>, skills: Vec<Term>, badges: Vec<Badge>, range: Option<i32>, distances: Vec<Option<i32>>
    }
    Outcome { winners: Vec<Seat>, line: Text }
    View {
        game: String, mode: Term, viewer: Option<Seat>, round: u32, round_label: Option<Text>, phase: Option<Term>,
        current: Option<Seat>, seats: Vec<SeatView>, order: Vec<Seat>, table: Vec<Card>, piles: Vec<Pile>,
        badges: Vec<Badge>, result: Option<Outcome>
    }
    Event {
        kind: String, line: Option<Text>, weight: Weight, source: Option<Seat>, targets: Vec<Seat>, cards: Vec<Card>,
        amount: Option<i64>, about: Option<Term>, from: Option<Place>, to: Option<Place>
    }
    Question {
        id: QuestionId, seat: Seat, topic: String, prompt: Text, rule: Option<String>, decline: Option<Text>,
        time_left_ms: Option<u64>, time_limit_ms: Option<u64>, cards: Vec<PoolCard>, offers: Vec<Offer>,
        takes_text: bool
    }
    PoolCard { key: CardKey, card: Option<Card>, label: Text, place: Option<Place> }
    Bounds { min: usize, max: usize }
    OfferOption { term: Term, details: Vec<Text> }
    Offer {
        kind: OfferKind, label: Text, skill: Option<Term>, rules: Vec<String>, options: Vec<OfferOption>,
        pool: Vec<usize>, cards: Bounds, ordered: bool, discards: bool, picking: Picking, start: Selection, next: Next
    }
    Selection { offer: usize, option: Option<String>, cards: Vec<usize>, targets: Vec<Seat> }
    Next { cards: Vec<usize>, targets: Vec<Seat>, target_count: Bounds, complete: bool, note: Option<Text> }
    Played { outcome: Option<Outcome>, problems: Vec<Error> }
    Error { message: Text }
}

const _: [Zone; 6] = [Zone::Hand, Zone::Equipment, Zone::Delayed, Zone::Played, Zone::Pile, Zone::Table];
const _: [BadgeKind; 4] = [BadgeKind::Status, BadgeKind::Mark, BadgeKind::Note, BadgeKind::Effect];
const _: [Life; 3] = [Life::Alive, Life::Benched, Life::Dead];
const _: [Weight; 3] = [Weight::Line, Weight::Turn, Weight::Round];
const _: [Picking; 3] = [Picking::Stepwise, Picking::Free, Picking::Whole];
const _: [OfferKind; 4] = [OfferKind::Play, OfferKind::Convert, OfferKind::Aim, OfferKind::Recast];
const _: [OfferKind; 3] = [OfferKind::Invoke, OfferKind::Confirm, OfferKind::Choose];
const _: fn() -> ExitCode = sanguosha::run_command_line;

#[derive(Default)]
struct Dabbler {
    answers: usize,
    events: usize,
}

impl Controller for Dabbler {
    fn answer(&mut self, ask: &Ask) -> Answer {
        self.answers += 1;
        assert_eq!(ask.view().viewer.map(Seat::index), Some(1));
        match ask.hint() {
            _ if self.answers > 5 => Answer::Quit,
            Answer::Take(selection) if ask.next(&selection).is_ok_and(|next| next.complete) => Answer::Take(selection),
            _ if ask.question().decline.is_some() => Answer::Decline,
            other => panic!("{other:?}"),
        }
    }

    fn observe(&mut self, events: &[Event], _: &View) {
        self.events += events.len();
    }
}

fn relic() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/v1/mod")
}

#[test]
fn a_controller_plays_on_another_thread() -> Result<(), Box<dyn std::error::Error>> {
    let (engine, folder) = (Engine::load(&[relic()])?, tempfile::tempdir()?);
    let setup = Setup::new("sanguosha", 1).option("players", 2).option("packs", ["relic"]).seats(&[Seat(1)]);
    let setup = setup.record(folder.path().join("game.jsonl"));
    let mut dabbler = Dabbler::default();
    let played = std::thread::scope(|scope| scope.spawn(|| engine.clone().play(&setup, &mut dabbler)).join().unwrap())?;
    assert!(played.outcome.is_none() && played.problems.is_empty() && dabbler.events > 0);
    Ok(())
}

#[test]
fn scenarios_run_as_tests() {
    let (name, run) = sanguosha::scenario_tests(&relic()).remove(0);
    assert_eq!((name.contains("::"), run()), (true, Ok(())));
}
