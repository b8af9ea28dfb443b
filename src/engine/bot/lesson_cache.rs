//! The lessons of one program, learned when first needed and shared by all its games and threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use super::knowledge::Lessons;
use super::learning;
use super::lesson::Lesson;
use crate::base::Name;
use crate::engine::lua::Program;
use crate::engine::rules::{Rulebook, View};

/// From this game on, a run is taken to be long enough to meet every general in its pool.
const LONG_RUN_GAMES: usize = 3;
/// In a larger pool of generals, each skill is learned only when it comes up.
const MAX_POOL_LEARNED_AHEAD: usize = 100;
/// What [`SharedLessons::next_to_learn`] is set to when nothing is left to learn ahead.
const ALL_LEARNED: usize = usize::MAX;

/// The lessons of each rulebook that is still in use.
static LESSONS_BY_BOOK: Mutex<Vec<(Weak<Rulebook>, Arc<SharedLessons>)>> = Mutex::new(Vec::new());

struct SharedLessons {
    /// A slot for each card, then each skill, then each mode. A filled slot holds `None` if there
    /// was nothing to learn.
    slots: Vec<OnceLock<Option<Lesson>>>,
    games_started: AtomicUsize,
    /// A position in the list of subjects to learn ahead. Threads that learn at the same time
    /// divide the work by advancing it.
    next_to_learn: AtomicUsize,
}

impl SharedLessons {
    /// Finds the rulebook's lessons, or registers an empty set for it.
    fn of(book: &Arc<Rulebook>) -> Arc<SharedLessons> {
        let mut registry = LESSONS_BY_BOOK
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        registry.retain(|(known_book, _)| known_book.strong_count() > 0);
        for (known_book, lessons) in registry.iter() {
            if known_book.as_ptr() == Arc::as_ptr(book) {
                return lessons.clone();
            }
        }
        let slot_count = book.cards.len() + book.skills.iter().len() + book.modes.iter().len();
        let lessons = Arc::new(SharedLessons {
            slots: vec![OnceLock::new(); slot_count],
            games_started: AtomicUsize::new(0),
            next_to_learn: AtomicUsize::new(0),
        });
        registry.push((Arc::downgrade(book), lessons.clone()));
        lessons
    }

    /// Claims a position that no other thread has. It may be past the end of the list.
    fn claim_next(&self) -> usize {
        let advance = |position: usize| position.checked_add(1);
        self.next_to_learn
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance)
            .unwrap_or(ALL_LEARNED)
    }
}

/// A lesson depends on the program alone, so it doesn't matter which game or thread learns it.
pub struct LessonCache {
    program: Program,
    shared: Arc<SharedLessons>,
}

impl LessonCache {
    pub fn of(program: &Program) -> LessonCache {
        LessonCache {
            program: program.clone(),
            shared: SharedLessons::of(&program.book),
        }
    }

    /// Call this once a game. A long run then learns everything in play near its start, and goes
    /// at an even pace afterwards.
    pub fn learn_ahead(&self, view: &View) {
        let shared = &self.shared;
        let pool = view.general_pool();
        let game_number = shared.games_started.fetch_add(1, Ordering::Relaxed) + 1;
        if game_number < LONG_RUN_GAMES
            || pool.len() > MAX_POOL_LEARNED_AHEAD
            || shared.next_to_learn.load(Ordering::Relaxed) == ALL_LEARNED
        {
            return;
        }
        let mut subjects = view.kinds_in_play();
        for general in pool.iter() {
            subjects.extend_from_slice(view.book().skills_of(*general));
        }
        while let Some(subject) = subjects.get(shared.claim_next()) {
            self.lesson(*subject);
        }
        shared.next_to_learn.store(ALL_LEARNED, Ordering::Relaxed);
    }

    /// The index of a card, skill or mode in [`SharedLessons::slots`].
    fn slot_of(&self, subject: Name) -> Option<usize> {
        let book = &self.program.book;
        if let Some(position) = book.content.cards.position(subject) {
            return Some(position);
        }
        let first_skill_slot = book.cards.len();
        if let Some(position) = book.skills.position(subject) {
            return Some(first_skill_slot + position);
        }
        let first_mode_slot = first_skill_slot + book.skills.iter().len();
        Some(first_mode_slot + book.modes.position(subject)?)
    }
}

impl Lessons for LessonCache {
    fn lesson(&self, subject: Name) -> Option<&Lesson> {
        let slot = &self.shared.slots[self.slot_of(subject)?];
        slot.get_or_init(|| learning::learn(&self.program, subject))
            .as_ref()
    }
}
