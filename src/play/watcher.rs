//! Noticing that users' files have been saved.
//!
//! The system's events only say when to look. What counts is whether the files differ from the last look, so it
//! doesn't matter how an editor saves, and a change that raises no event is still found, a little later.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{
    Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _,
};

use crate::base::source::{find_files, has_extension, has_ignored_name};

/// A save is over once nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(25);
/// The longest wait for a save to be over, or for a file that is open or empty to be filled.
const PATIENCE: Duration = Duration::from_millis(500);
/// Between looks that no event prompts, which find changes on network drives and behind links.
const ROUND: Duration = Duration::from_secs(1);

#[derive(PartialEq)]
struct FileVersion {
    path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
}

pub struct Watcher {
    /// Files and folders, which needn't exist.
    places: Vec<PathBuf>,
    notifier: RecommendedWatcher,
    events: Receiver<Event>,
    known: Vec<FileVersion>,
    last_look: Instant,
}

impl Watcher {
    /// Watches the data and scripts of mods. Make it before loading them, or a save in between is missed.
    pub fn new(mods: &[PathBuf]) -> notify::Result<Watcher> {
        Watcher::with_paths(mods, &[])
    }

    /// Watches other files too, and the TOML and Lua in other folders.
    pub fn with_paths(mods: &[PathBuf], paths: &[PathBuf]) -> notify::Result<Watcher> {
        let folders = mods
            .iter()
            .flat_map(|root| [root.join("data"), root.join("scripts")]);
        let places: Vec<PathBuf> = folders
            .chain(paths.iter().cloned())
            .map(|path| std::path::absolute(&path).unwrap_or(path))
            .collect();
        let ((sender, events), watched) = (channel(), places.clone());
        let forward = move |event: notify::Result<Event>| {
            // The receiver goes only when the notifier does.
            let _ = event
                .ok()
                .filter(|event| concerns(event, &watched))
                .map(|event| sender.send(event));
        };
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let notifier = RecommendedWatcher::new(forward, config)?;
        let mut watcher = Watcher {
            places,
            notifier,
            events,
            known: Vec::new(),
            last_look: Instant::now(),
        };
        watcher.subscribe();
        watcher.known = watcher.look();
        Ok(watcher)
    }

    /// Blocks until a file has changed.
    pub fn wait(&mut self) {
        while !self.wait_for(ROUND) {}
    }

    /// Whether a file has changed since the last change that was told.
    fn wait_for(&mut self, timeout: Duration) -> bool {
        let first = match self.events.recv_timeout(timeout) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                std::thread::sleep(timeout);
                None
            }
        };
        if first.is_none() && (self.last_look.elapsed() < ROUND || self.look() == self.known) {
            return false;
        }
        let stamps = self.settle(first);
        std::mem::replace(&mut self.known, stamps) != self.known
    }

    /// The files as they are once the save is over.
    fn settle(&mut self, mut event: Option<Event>) -> Vec<FileVersion> {
        let (start, mut open) = (Instant::now(), Vec::new());
        loop {
            event
                .into_iter()
                .for_each(|event| track_open_files(event, &mut open));
            event = self.events.recv_timeout(QUIET).ok();
            let is_late = start.elapsed() >= PATIENCE;
            if is_late || (event.is_none() && open.is_empty()) {
                self.subscribe();
                let stamps = self.look();
                if is_late
                    || stamps
                        .iter()
                        .all(|stamp| stamp.size > 0 || self.known.contains(stamp))
                {
                    return stamps;
                }
            }
        }
    }

    /// Done after each change, since a folder that is made anew has lost its subscription.
    fn subscribe(&mut self) {
        let parents = self
            .places
            .iter()
            .filter_map(|place| place.ancestors().skip(1).find(|parent| parent.is_dir()));
        if cfg!(windows) {
            // There a subscription hinders moving or deleting the folder, so only the outermost ones get one.
            let is_inner = |parent: &Path| {
                parents
                    .clone()
                    .any(|other| other != parent && parent.starts_with(other))
            };
            for parent in parents.clone().filter(|parent| !is_inner(parent)) {
                let _ = self.notifier.watch(parent, RecursiveMode::Recursive);
            }
            return;
        }
        let folders = self
            .places
            .iter()
            .map(PathBuf::as_path)
            .filter(|place| place.is_dir());
        let parents =
            parents.filter(|parent| !folders.clone().any(|folder| parent.starts_with(folder)));
        let shallow = parents.map(|parent| (parent, RecursiveMode::NonRecursive));
        for (path, mode) in shallow.chain(
            folders
                .clone()
                .map(|folder| (folder, RecursiveMode::Recursive)),
        ) {
            // What can't be subscribed to is left to the regular look.
            let _ = self.notifier.watch(path, mode);
        }
    }

    fn look(&mut self) -> Vec<FileVersion> {
        self.last_look = Instant::now();
        let files_of = |place: &PathBuf| match place.is_dir() {
            true => find_files(place, &mut Vec::new())
                .into_iter()
                .filter(|file| is_source(file))
                .collect(),
            false => vec![place.clone()],
        };
        let stamp = |path: PathBuf| {
            let metadata = path.metadata().ok()?;
            Some(FileVersion {
                path,
                size: metadata.len(),
                modified: metadata.modified().ok(),
            })
        };
        self.places
            .iter()
            .flat_map(files_of)
            .filter_map(stamp)
            .collect()
    }
}

fn is_source(path: &Path) -> bool {
    has_extension(path, "toml") || has_extension(path, "lua")
}

/// Writing to a source file, or anything that may add or take away a folder.
fn concerns(event: &Event, places: &[PathBuf]) -> bool {
    let reshapes = matches!(
        event.kind,
        EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
    );
    let is_visible = |path: &Path| !has_ignored_name(path);
    let is_near = |path: &Path| {
        places
            .iter()
            .any(|place| path.starts_with(place) || place.starts_with(path))
    };
    event
        .paths
        .iter()
        .any(|path| is_near(path) && is_visible(path) && (reshapes || is_source(path)))
}

/// Only Linux tells when a file that is being written is closed.
fn track_open_files(event: Event, open: &mut Vec<PathBuf>) {
    match event.kind {
        EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => {
            open.extend(event.paths)
        }
        EventKind::Access(AccessKind::Close(AccessMode::Write)) => {
            open.retain(|path| !event.paths.contains(path))
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn watched_mod() -> (tempfile::TempDir, Watcher) {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("data")).unwrap();
        fs::write(root.path().join("data/pack.toml"), "old").unwrap();
        let watcher = Watcher::new(&[root.path().into()]).unwrap();
        (root, watcher)
    }

    fn notices(watcher: &mut Watcher) -> bool {
        (0..10).any(|_| watcher.wait_for(ROUND))
    }

    #[test]
    fn a_save_by_rename_is_one_change() {
        let (root, mut watcher) = watched_mod();
        let data = root.path().join("data");
        fs::write(data.join(".pack.tmp"), "newer").unwrap();
        fs::rename(data.join(".pack.tmp"), data.join("pack.toml")).unwrap();
        assert!(notices(&mut watcher));
        assert!(!watcher.wait_for(QUIET * 4));
    }

    #[test]
    fn folders_may_come_and_go() {
        let (root, mut watcher) = watched_mod();
        let scripts = root.path().join("scripts");
        for _ in 0..2 {
            fs::create_dir_all(scripts.join("skills")).unwrap();
            fs::write(scripts.join("skills/new.lua"), "one").unwrap();
            assert!(notices(&mut watcher));
            fs::write(scripts.join("skills/new.lua"), "another").unwrap();
            assert!(notices(&mut watcher));
            fs::remove_dir_all(&scripts).unwrap();
            assert!(notices(&mut watcher));
        }
    }

    #[test]
    fn reads_backups_and_other_files_are_no_change() {
        let (root, mut watcher) = watched_mod();
        fs::read(root.path().join("data/pack.toml")).unwrap();
        for name in [
            "data/.pack.toml.swp",
            "data/pack.toml~",
            "data/#pack.toml",
            "data/notes.txt",
            "other.toml",
        ] {
            fs::write(root.path().join(name), "text").unwrap();
        }
        assert!(!watcher.wait_for(QUIET * 4));
        assert!(!watcher.wait_for(Duration::ZERO));
    }
}
