//! Loading content, and playing a game with it.

use std::path::PathBuf;
use std::sync::mpsc::channel;

use itertools::Itertools;

use super::line::Line;
use super::{Answer, Ask, Controller, Error, Setup};
use crate::base::source::Diagnostic;
use crate::base::{Seat, THREAD_STACK};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::play::games::find_game;
use crate::play::record::{RecordFile, Seed, TableSetup};
use crate::play::room::{Launch, Start};
use crate::protocol::{ClientMessage, Outcome, ServerMessage, View};

/// The bundled packs and some mods, ready for any number of games on any number of threads.
#[derive(Clone)]
pub struct Engine {
    program: Program,
    sources: Sources,
}

/// How a game went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// `None` if the controller quit.
    pub outcome: Option<Outcome>,
    /// What didn't stop the game: scripts that failed and were switched off, or a record that couldn't be written.
    pub problems: Vec<Error>,
}

impl Engine {
    /// Loads the mods in these folders. The error lists every problem that keeps them from being played.
    pub fn load(mods: &[PathBuf]) -> Result<Engine, Error> {
        let sources = Sources {
            mods: mods.into(),
            sets: Vec::new(),
        };
        // Scripts may need a larger stack than the caller's thread has.
        let loading = std::thread::Builder::new().stack_size(THREAD_STACK).spawn({
            let sources = sources.clone();
            move || Program::load(&sources)
        });
        let failed = || Error::new(text!("the content could not be loaded", "无法加载内容"));
        let (program, mut problems) = loading
            .ok()
            .and_then(|thread| thread.join().ok())
            .ok_or_else(failed)?;
        problems.retain(Diagnostic::is_error);
        if problems.is_empty() {
            Ok(Engine { program, sources })
        } else {
            Err(Error::of(&problems))
        }
    }

    /// Plays one game. The rules run on a thread of their own, and the controller on the caller's.
    pub fn play(&self, setup: &Setup, controller: &mut dyn Controller) -> Result<Played, Error> {
        let game = find_game(&setup.game).map_err(Error::new)?;
        let count = game
            .seats(&self.program, &setup.options)
            .map_err(|problem| Error::of(&[problem]))?;
        let people: Vec<Seat> = setup.seats.iter().copied().unique().collect();
        if let Some(Seat(seat)) = people.iter().find(|seat| seat.index() >= count) {
            return Err(Error::new(text!(
                "there is no seat {seat}: the table has {count}, counted from 0",
                "没有座位 {seat}：牌桌共有 {count} 个座位，从 0 开始编号"
            )));
        }
        let viewers: Vec<_> = if people.is_empty() {
            vec![None]
        } else {
            people.iter().copied().map(Some).collect()
        };
        let file = setup
            .record
            .as_deref()
            .map(RecordFile::create)
            .transpose()
            .map_err(Error::new)?;
        let start = Start::New(
            TableSetup::new(
                game.id(),
                setup.options.clone(),
                Seed::Number(setup.seed),
                people,
            ),
            file,
        );

        let (report, problems) = channel();
        let on_report = Box::new(move |_, problem| drop(report.send(Error::of(&[problem]))));
        let launch = Launch::new(game, self.program.clone(), self.sources.clone());
        let table = Launch {
            merges_updates: true,
            on_report,
            ..launch
        }
        .spawn(start)
        .map_err(Error::new)?;
        let line = Line::open(table, &viewers);
        let outcome = attend(&line, vec![View::default(); viewers.len()], controller);
        line.close()?;
        Ok(Played {
            outcome: outcome?,
            problems: problems.try_iter().collect(),
        })
    }
}

/// Passes the table's messages to the controller until the game ends or it quits. `views` has one for each viewer.
fn attend(
    line: &Line,
    mut views: Vec<View>,
    controller: &mut dyn Controller,
) -> Result<Option<Outcome>, Error> {
    while let Some((viewer, message)) = line.receive() {
        match message {
            ServerMessage::Update { frame, .. } => {
                controller.observe(&frame.events, &frame.view);
                views[viewer] = frame.view;
            }
            ServerMessage::Question(asked) if !line.is_withdrawn(viewer, &asked) => {
                let answer = match controller.answer(&Ask {
                    line,
                    viewer,
                    question: &asked,
                    view: &views[viewer],
                }) {
                    Answer::Take(selection) => ClientMessage::Answer {
                        question: asked.id,
                        selection,
                    },
                    Answer::Decline => ClientMessage::Decline { question: asked.id },
                    Answer::Quit => return Ok(None),
                };
                line.request(viewer, answer)?;
            }
            _ => {}
        }
    }
    Ok(views.pop().and_then(|view| view.result))
}
