//! The lessons of one program, learned when first needed and shared by all its games and threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use super::knowledge::Lessons;
use super::learning;
use super::lesson::Lesson;
use crate::base::Name;
use crate::engine::lua::Program;
use crate::engine::rules::{Rulebook, View};

/// From this game on, a run is taken to be long enough to meet its whole pool.
const LONG_RUN: usize = 3;
/// A larger pool is only learned as it comes up.
const LARGEST_POOL_LEARNED_AHEAD: usize = 100;

/// Each living rulebook's shelves.
static LIBRARIES: Mutex<Vec<(Weak<Rulebook>, Arc<Shelves>)>> = Mutex::new(Vec::new());

struct Shelves {
    /// For cards, then skills, then modes.
    lessons: Vec<OnceLock<Option<Lesson>>>,
    games: AtomicUsize,
    /// Shares out the pool among threads that learn it at the same time.
    learned_ahead: AtomicUsize,
}

/// A lesson depends on the program alone, so it doesn't matter which game or thread learns it.
pub struct LessonCache {
    program: Program,
    shelves: Arc<Shelves>,
}

impl LessonCache {
    pub fn of(program: &Program) -> LessonCache {
        let book = &program.book;
        let mut libraries = LIBRARIES.lock().unwrap_or_else(PoisonError::into_inner);
        libraries.retain(|(book, _)| book.strong_count() > 0);
        let known = libraries
            .iter()
            .find(|(its, _)| its.as_ptr() == Arc::as_ptr(book))
            .map(|(_, shelves)| shelves.clone());
        let shelves = known.unwrap_or_else(|| {
            let count = book.cards.len() + book.skills.iter().len() + book.modes.iter().len();
            let lessons = std::iter::repeat_with(OnceLock::new).take(count).collect();
            let shelves = Arc::new(Shelves {
                lessons,
                games: 0.into(),
                learned_ahead: 0.into(),
            });
            libraries.push((Arc::downgrade(book), shelves.clone()));
            shelves
        });
        LessonCache {
            program: program.clone(),
            shelves,
        }
    }

    /// Call once a game. A long run learns everything in play at the start, and then goes at an even pace.
    pub fn learn_ahead(&self, view: &View) {
        let (pool, next) = (view.general_pool(), &self.shelves.learned_ahead);
        let games = self.shelves.games.fetch_add(1, Ordering::Relaxed) + 1;
        if games < LONG_RUN
            || pool.len() > LARGEST_POOL_LEARNED_AHEAD
            || next.load(Ordering::Relaxed) == usize::MAX
        {
            return;
        }
        let mut subjects = view.kinds_in_play();
        subjects.extend(
            pool.iter()
                .flat_map(|general| view.book().skills_of(*general)),
        );
        let take = || {
            next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |next| {
                next.checked_add(1)
            })
            .ok()
        };
        while let Some(subject) = take().and_then(|next| subjects.get(next)) {
            self.lesson(*subject);
        }
        next.store(usize::MAX, Ordering::Relaxed);
    }
}

impl Lessons for LessonCache {
    fn lesson(&self, subject: Name) -> Option<&Lesson> {
        let book = &self.program.book;
        let shelf = book.content.cards.position(subject).or_else(|| {
            let mode = || Some(book.skills.iter().len() + book.modes.position(subject)?);
            Some(book.cards.len() + book.skills.position(subject).or_else(mode)?)
        })?;
        self.shelves.lessons[shelf]
            .get_or_init(|| learning::learn(&self.program, subject))
            .as_ref()
    }
}
