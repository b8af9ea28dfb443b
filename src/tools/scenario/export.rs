//! Writing a moment of a real game as a scenario.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use serde_json::json;

use super::describe::{card_notation, write_step};
use super::{ScenarioRunner, ScenarioSource, Verdict};
use crate::base::{Keyword, Lang, Name, Seat, Text};
use crate::engine::content::Face;
use crate::engine::lua::Program;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, Gather, Interrupt, Position, Rulebook, Step, Topic,
};
use crate::engine::state::{CardId, Holder, Life, Phase, Stage, State};

const LINE_WIDTH: usize = 110;

/// A point at which a scenario can begin or end.
struct Landmark {
    state: State,
    phase: Phase,
    /// How many of the position's answers, and of the steps written for them, come before it.
    answers: usize,
    steps: usize,
}

/// Gives the answers again, and writes them down.
#[derive(Default)]
struct Scribe {
    players: Vec<String>,
    ahead: VecDeque<Vec<Answer>>,
    answers: usize,
    steps: Vec<String>,
    landmarks: Vec<Landmark>,
    /// Whose turn it is.
    turn: Option<Seat>,
}

/// The scenario plays from the start of the turn through the action that the first `moment` steps of `position` reach
/// into, and expects what came of it. A scenario can't hold every detail of a game, so where that makes it fail it
/// starts later in the turn. Where a script failed, so does the scenario.
pub fn write_scenario(
    program: &Program,
    position: Position,
    moment: usize,
    name: &str,
    lang: Lang,
) -> Result<(String, Verdict), Text> {
    let Position {
        checkpoint: state,
        steps,
    } = position;
    let answers = |step| {
        if let Step::Answers(answers) = step {
            Some(answers)
        } else {
            None
        }
    };
    let phase = match state.stage {
        Stage::Playing => Phase::Play,
        Stage::BetweenPhases => state
            .turn
            .plan
            .first()
            .map_or(Phase::Finish, |planned| planned.phase),
        _ => Phase::Start,
    };
    let scribe = Rc::new(RefCell::new(Scribe {
        players: state
            .seats()
            .map(|seat| char::from(b'a' + seat.0).into())
            .collect(),
        ahead: steps.into_iter().filter_map(answers).collect(),
        landmarks: vec![Landmark {
            state: state.clone(),
            phase,
            answers: 0,
            steps: 0,
        }],
        ..Scribe::default()
    }));
    let game = program.game();
    game.load(state)?;
    let is_over = game.run(scribe.clone()).is_some();
    let (mut scribe, has_fault) = (scribe.take(), !game.take_faults().is_empty());
    if is_over {
        scribe.mark(&game);
    }
    let last = scribe
        .landmarks
        .iter()
        .skip(1)
        .position(|it| it.answers >= moment)
        .map(|index| index + 1);
    let end = last.unwrap_or(scribe.landmarks.len() - 1);
    let can_begin =
        |start: &usize| *start == 0 || scribe.landmarks[*start].state.stage == Stage::Playing;
    let runner = ScenarioRunner::new(program, lang, false);
    let mut tries = (0..=end).filter(can_begin).map(|start| {
        let text = scribe.scenario(&program.book, name, start, end);
        let verdict = ScenarioSource::from_text("scenario.toml", &text)
            .iter()
            .map(|case| runner.run(case))
            .next();
        (text, verdict.unwrap_or_default())
    });
    let first = tries.next().unwrap_or_default();
    Ok(if first.1.passed() || has_fault {
        first
    } else {
        tries.find(|(_, it)| it.passed()).unwrap_or(first)
    })
}

impl Controller for Scribe {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.answer_together(&[*ask], Gather::All)?
            .pop()
            .ok_or(Interrupt)
    }

    fn answer_together(&mut self, asks: &[Ask], gather: Gather) -> Result<Vec<Answer>, Interrupt> {
        let Some(first) = asks.first() else {
            return Ok(Vec::new());
        };
        if first.question.topic == Topic::Play {
            self.mark(first.referee());
        }
        let mut answers = self.ahead.pop_front().ok_or(Interrupt)?;
        let taken = answers
            .iter()
            .position(|answer| gather == Gather::First && *answer != Answer::Decline);
        answers.truncate(taken.map_or(asks.len(), |taken| taken + 1));
        for (ask, answer) in asks.iter().zip(&answers) {
            ask.check(answer).map_err(|_| Interrupt)?;
            self.steps.push(write_step(ask, answer, &self.players));
        }
        self.answers += 1;
        if taken.is_some() || answers.len() == asks.len() {
            Ok(answers)
        } else {
            Err(Interrupt)
        }
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        self.turn = self.turn.or(game.state().current());
        if self.turn.is_some() && game.state().stage == Stage::BetweenTurns {
            self.mark(game);
            return Err(Interrupt);
        }
        Ok(())
    }
}

impl Scribe {
    fn mark(&mut self, game: &Game) {
        let (answers, steps) = (self.answers, self.steps.len());
        self.landmarks.push(Landmark {
            state: game.state().clone(),
            phase: Phase::Play,
            answers,
            steps,
        });
    }

    fn scenario(&self, book: &Rulebook, name: &str, start: usize, end: usize) -> String {
        let (start, end) = (&self.landmarks[start], &self.landmarks[end]);
        let (state, content) = (&start.state, &book.content);
        let seats: Vec<Seat> = state
            .order
            .iter()
            .copied()
            .filter(|seat| state.player(*seat).is_alive())
            .collect();
        let top_first: Vec<CardId> = state.draw_pile.iter().rev().copied().collect();
        let mut lines = vec![
            "[[scenario]]".into(),
            format!("name = {}", json!(name)),
            format!("mode = {}", json!(content.modes.short_id(state.mode))),
            format!(
                "turn = {}",
                json!(self.players[self.turn.unwrap_or(state.turn.player).index()])
            ),
            format!("phase = {}", json!(start.phase)),
            list("steps", &self.steps[start.steps..end.steps], 0),
            "deck = \"none\"".into(),
            list("draw_pile", &cards(book, state, &top_first), LINE_WIDTH),
            list(
                "discard_pile",
                &cards(book, state, &state.discard_pile),
                LINE_WIDTH,
            ),
        ];
        for seat in &seats {
            let (id, player) = (&self.players[seat.index()], end.state.player(*seat));
            let hand = quoted(&cards(book, &end.state, &player.hand)).join(", ");
            lines.push(match player.life {
                Life::Dead => format!("expect.{id}.alive = false"),
                _ => format!("expect.{id} = {{ hp = {}, hand = [{hand}] }}", player.hp),
            });
        }
        for seat in seats {
            lines.extend([
                "".into(),
                "[[scenario.players]]".into(),
                format!("id = {}", json!(self.players[seat.index()])),
            ]);
            lines.extend(player(book, state, seat));
        }
        lines.join("\n") + "\n"
    }
}

fn player(book: &Rulebook, state: &State, seat: Seat) -> Vec<String> {
    let (player, content) = (state.player(seat), &book.content);
    let own: &[Name] = player
        .general
        .map_or(&[], |general| book.skills_of(general));
    let gained = player
        .skills
        .iter()
        .map(|held| held.skill)
        .filter(|id| book.skills.get(*id).is_some() && !own.contains(id));
    let gained: Vec<String> = gained
        .map(|id| book.skills.short_id(id).to_string())
        .collect();
    let values = [
        (
            "general",
            json!(player.general.map(|id| content.generals.short_id(id))),
        ),
        ("role", json!(player.role)),
        ("kingdom", json!(player.kingdom)),
        ("gender", json!(player.gender.word())),
        ("hp", json!(player.hp)),
        ("max_hp", json!(player.max_hp)),
        (
            "shield",
            json!((player.shield > 0).then_some(player.shield)),
        ),
        ("chained", json!(player.chained.then_some(true))),
        ("face_down", json!(player.face_down.then_some(true))),
    ];
    let zones = [
        ("hand", &player.hand),
        ("equipment", &player.equipment),
        ("delayed", &player.delayed),
    ];
    let zones = zones.map(|(key, ids)| (key.to_string(), cards(book, state, ids)));
    let piles = player
        .piles
        .iter()
        .map(|(name, ids)| (format!("piles.{}", json!(name)), cards(book, state, ids)));
    let lists = [("skills".into(), gained)]
        .into_iter()
        .chain(zones)
        .chain(piles)
        .filter(|(_, items)| !items.is_empty());
    let marks = state
        .marks(Holder::Player(seat))
        .into_iter()
        .filter(|(key, _)| key.about.is_none());
    let values = values
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(key, value)| format!("{key} = {value}"));
    let lines = values.chain(lists.map(|(key, items)| list(&key, &items, LINE_WIDTH)));
    lines
        .chain(marks.map(|(key, count)| format!("marks.{} = {count}", json!(key.name))))
        .collect()
}

fn cards(book: &Rulebook, state: &State, ids: &[CardId]) -> Vec<String> {
    let cards = ids.iter().map(|id| state.card(*id));
    cards
        .map(|card| {
            card_notation(
                book,
                Face {
                    kind: card.acts_as.unwrap_or(card.face.kind),
                    ..card.face
                },
            )
        })
        .collect()
}

fn quoted(items: &[String]) -> Vec<String> {
    items.iter().map(|item| json!(item).to_string()).collect()
}

/// A TOML list, with as many items to a line as fit in `width`, and at least one.
fn list(key: &str, items: &[String], width: usize) -> String {
    let mut rows: Vec<String> = Vec::new();
    for item in quoted(items) {
        match rows.last_mut().filter(|row| row.len() + item.len() < width) {
            Some(row) => *row += &format!(", {item}"),
            None => rows.push(item),
        }
    }
    if rows.len() < 2 {
        format!("{key} = [{}]", rows.concat())
    } else {
        format!("{key} = [\n  {},\n]", rows.join(",\n  "))
    }
}
