//! A room, tried with a game in which everybody names a number.

mod numbers;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::json;

use self::numbers::Numbers;
use super::*;
use crate::base::Seat;
use crate::play::record::{Record, RecordFile, Seed, TableSetup};
use crate::play::session::Start;
use crate::protocol::{ClientMessage, Closing, RefusalCode, ServerMessage, Waiting};

/// Only turns a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(120);

fn setup(rounds: serde_json::Value) -> TableSetup {
    let options = [("rounds".into(), rounds)].into_iter().collect();
    TableSetup::new(
        "numbers",
        options,
        Seed::secret().unwrap(),
        Seat::first(3).collect(),
    )
}

fn spawn(start: Start) -> LiveTable {
    Launch::new(Arc::new(Numbers)).spawn(start).unwrap()
}

/// A viewer that answers for a seat.
struct TestPlayer<'a> {
    table: &'a LiveTable,
    id: ViewerId,
    inbox: Receiver<ServerMessage>,
}

/// Seats viewers, and begins.
fn seat<const N: usize>(table: &LiveTable, seats: [u8; N]) -> [TestPlayer<'_>; N] {
    let players = seats.map(|seat| {
        let (sender, inbox) = channel();
        let outbox = Box::new(move |message| sender.send(message).is_ok());
        TestPlayer {
            table,
            id: table.attach(Viewer {
                seat: Some(Seat(seat)),
                is_host: false,
                outbox,
            }),
            inbox,
        }
    });
    table.begin();
    players
}

impl TestPlayer<'_> {
    /// Skips messages until one is wanted.
    fn next<T>(&self, wanted: impl Fn(ServerMessage) -> Option<T>) -> T {
        loop {
            let message = self.inbox.recv_timeout(TIMEOUT).unwrap();
            if let Some(found) = wanted(message) {
                return found;
            }
        }
    }

    fn question(&self) -> u64 {
        self.next(|message| {
            if let ServerMessage::Question(question) = message {
                Some(question.id)
            } else {
                None
            }
        })
    }

    /// Every message up to and including the next question.
    fn until_question(&self) -> Vec<ServerMessage> {
        let mut received = Vec::new();
        while !matches!(received.last(), Some(ServerMessage::Question(_))) {
            received.push(self.next(Some));
        }
        received
    }

    /// How the question closes, or why the answer is refused.
    fn say(&self, question: u64, text: &str) -> Result<Closing, RefusalCode> {
        self.table.deliver(
            self.id,
            ClientMessage::AnswerText {
                question,
                text: text.into(),
            },
        );
        self.verdict()
    }

    fn verdict(&self) -> Result<Closing, RefusalCode> {
        self.next(|message| match message {
            ServerMessage::Closed { reason, .. } => Some(Ok(reason)),
            ServerMessage::Refused(refusal) => Some(Err(refusal.code)),
            _ => None,
        })
    }

    /// The numbers that the next update tells of.
    fn named(&self) -> String {
        self.next(|message| match message {
            ServerMessage::Update { frame, .. } => Some(frame.events.last()?.line.clone()?.en),
            _ => None,
        })
    }
}

#[test]
fn seats_answer_at_once_and_a_repeated_answer_does_not_land_on_the_next_question() {
    let table = spawn(Start::New(
        setup(json!([[false, [0, 1]], [false, [0]]])),
        None,
    ));
    let [first, second, third] = seat(&table, [0, 1, 2]);
    let one = first.question();
    let other = second.question();
    assert_eq!(third.say(one, "7"), Err(RefusalCode::Late));
    assert_eq!(second.say(other, "two"), Err(RefusalCode::Illegal));
    assert_eq!(
        [second.say(other, "2"), first.say(one, "1")],
        [Ok(Closing::Answered); 2]
    );
    assert_eq!(third.named(), "[1, 2]");
    let next = first.question();
    assert_eq!(
        [first.say(one, "1"), first.say(next, "3")],
        [Err(RefusalCode::Late), Ok(Closing::Answered)]
    );
    assert_eq!(third.named(), "[3]");
}

#[test]
fn a_bot_answers_when_time_runs_out_or_the_person_leaves() {
    let table = spawn(Start::New(
        TableSetup {
            time_limit_ms: 1,
            ..setup(json!([[false, [0]]]))
        },
        None,
    ));
    let [slow] = seat(&table, [0]);
    assert_eq!(
        (slow.verdict(), slow.named()),
        (Ok(Closing::Timeout), "[9]".into())
    );

    let table = spawn(Start::New(setup(json!([[false, [0]]])), None));
    let [leaver, other] = seat(&table, [0, 1]);
    leaver.question();
    table.set_people(vec![Seat(1)]);
    assert_eq!(other.named(), "[9]");
}

#[test]
fn a_window_goes_to_the_first_in_order_and_withdraws_later_questions() {
    let table = spawn(Start::New(setup(json!([[true, [0, 1, 2]]])), None));
    let players = seat(&table, [0, 1, 2]);
    let questions = players.each_ref().map(TestPlayer::question);
    assert_eq!(players[1].say(questions[1], "2"), Ok(Closing::Answered));
    assert_eq!(players[2].verdict(), Ok(Closing::Withdrawn));
    assert_eq!(players[0].say(questions[0], "1"), Ok(Closing::Answered));
    assert_eq!(players[2].named(), "[1]");
}

#[test]
fn others_get_the_same_messages_whether_or_not_anybody_is_asked_in_a_window() {
    let received = |asked: &[u8]| {
        let table = spawn(Start::New(
            TableSetup {
                pace_ms: 1,
                ..setup(json!([[true, asked], [false, [2]]]))
            },
            None,
        ));
        let [holder, other] = seat(&table, [0, 2]);
        if !asked.is_empty() {
            holder.say(holder.question(), "0").unwrap();
        }
        other.until_question()
    };
    assert_eq!(received(&[0]), received(&[]));
    assert!(received(&[]).contains(&ServerMessage::Waiting(Waiting::default())));
}

#[test]
fn others_get_the_same_messages_whether_a_seat_declines_or_is_passed_over() {
    let received = |is_passed_over: bool| {
        let mut setup = setup(json!([[false, [0]], [false, [2]]]));
        if is_passed_over {
            setup.options.insert("passed_over".into(), json!(0));
        }
        let table = spawn(Start::New(setup, None));
        let [holder, other] = seat(&table, [0, 2]);
        if !is_passed_over {
            holder.say(holder.question(), "0").unwrap();
        }
        other.until_question()
    };
    assert_eq!(received(true), received(false));
    let waiting = Waiting {
        seats: vec![Seat(0)],
        time_left_ms: None,
    };
    assert!(received(true).contains(&ServerMessage::Waiting(waiting)));
}

#[test]
fn a_newcomer_is_told_whom_the_table_waits_for_even_if_that_seat_is_passed_over() {
    let mut setup = setup(json!([[false, [0]], [false, [2]]]));
    setup.options.insert("passed_over".into(), json!(0));
    // The pause outlasts the test.
    setup.pace_ms = u32::MAX.into();
    let table = spawn(Start::New(setup, None));
    let awaited_seats = |message| match message {
        ServerMessage::Waiting(waiting) => Some(waiting.seats),
        _ => None,
    };
    let [other] = seat(&table, [2]);
    assert_eq!(other.next(awaited_seats), [Seat(0)]);
    let [newcomer] = seat(&table, [1]);
    assert_eq!(newcomer.next(awaited_seats), [Seat(0)]);
    // A pong comes first only because the table still pauses.
    table.deliver(other.id, ClientMessage::Ping);
    assert_eq!(other.next(Some), ServerMessage::Pong);
}

#[test]
fn a_viewer_that_falls_behind_is_dropped_and_returns_to_the_log_and_the_open_question() {
    let table = spawn(Start::New(setup(json!([[false, [1]], [false, [0]]])), None));
    table.attach(Viewer {
        seat: Some(Seat(0)),
        is_host: false,
        outbox: Box::new(|_| false),
    });
    let [other] = seat(&table, [1]);
    other.say(other.question(), "5").unwrap();
    assert_eq!(other.named(), "[5]");
    let [back] = seat(&table, [0]);
    assert_eq!(back.named(), "[5]");
    assert_eq!(back.say(back.question(), "6"), Ok(Closing::Answered));
}

#[test]
fn an_answer_sent_before_a_resume_is_late_after_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let table = spawn(Start::New(
        setup(json!([[false, [0, 1]]])),
        Some(RecordFile::create(&path).unwrap()),
    ));
    let [first, second] = seat(&table, [0, 1]);
    second.say(second.question(), "2").unwrap();
    let old = first.question();
    table.stop();
    table.finish().unwrap();

    let table = spawn(Start::Resume(Box::new(Record::read(&path).unwrap())));
    let [first] = seat(&table, [0]);
    let new = first.question();
    assert_eq!(
        [first.say(old, "7"), first.say(new, "1")],
        [Err(RefusalCode::Late), Ok(Closing::Answered)]
    );
    assert_eq!(first.named(), "[1, 2]");
}
