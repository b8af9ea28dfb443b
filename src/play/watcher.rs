//! Noticing that users' files have been saved.
//!
//! Two of `notify`'s watchers run side by side, each behind a debouncer. The native one is quick.
//! The polling one finds, a little later, what raises no event: changes on network drives and
//! behind links, and all changes where native watching fails. It compares contents, since a copy or
//! a coarse clock can leave a file's size and time as they were.
//!
//! Their events only say when to look. What counts is whether the files differ from the last look,
//! so it doesn't matter how an editor saves, and a save that both watchers report counts once.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind};
use notify::{
    Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, WatcherKind,
};
use notify_debouncer_full::{DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

use crate::base::source::{
    MAX_FILE_BYTES, find_files, has_extension, has_ignored_name, read_at_most,
};
use crate::engine::content::FileRole;

/// How long a debouncer holds an event back, to merge it with the rest of the same save.
const DEBOUNCE_TIME: Duration = Duration::from_millis(20);
/// A debouncer times each file on its own, so a save of many files comes in several batches.
/// Batches that are no further apart than this belong to one save.
const MAX_BATCH_GAP: Duration = Duration::from_millis(10);
/// The longest wait for a save to be over, or for a file that is open or empty to be filled.
const MAX_SAVE_TIME: Duration = Duration::from_millis(500);
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// What is compared to tell whether a file has changed.
#[derive(PartialEq)]
struct FileVersion {
    path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
    /// Absent if the file can't be read.
    content_hash: Option<u64>,
}

/// The events from one debouncer that may concern the watched files. There is at least one.
struct FileEventBatch {
    source: WatcherKind,
    events: Vec<Event>,
}

pub struct Watcher {
    /// Absolute paths of files and folders, which needn't exist.
    paths: Vec<PathBuf>,
    /// Absent where the system refuses to make one.
    native: Option<Debouncer<RecommendedWatcher, NoCache>>,
    polling: Debouncer<PollWatcher, NoCache>,
    /// Those of `paths` that aren't polled, since only what exists can be.
    unpolled_paths: Vec<PathBuf>,
    batches: Receiver<FileEventBatch>,
    /// The files as they were at the last change.
    known_files: Vec<FileVersion>,
}

impl Watcher {
    /// Watches the data and scripts of mods. Make it before loading them, or a save in between is
    /// missed.
    pub fn new(mods: &[PathBuf]) -> notify::Result<Watcher> {
        Watcher::with_paths(mods, &[])
    }

    /// Watches other files too, and the TOML and Lua in other folders.
    pub fn with_paths(mods: &[PathBuf], other_paths: &[PathBuf]) -> notify::Result<Watcher> {
        let paths: Vec<PathBuf> = mods
            .iter()
            .flat_map(|root| [root.join("data"), root.join("scripts")])
            .chain(other_paths.iter().cloned())
            .map(|path| std::path::absolute(&path).unwrap_or(path))
            .collect();
        let (sender, batches) = channel();
        let mut watcher = Watcher {
            native: start_debouncer(paths.clone(), sender.clone()).ok(),
            polling: start_debouncer(paths.clone(), sender)?,
            paths,
            unpolled_paths: Vec::new(),
            batches,
            known_files: Vec::new(),
        };
        watcher.subscribe();
        watcher.known_files = watcher.current_files();
        Ok(watcher)
    }

    /// Blocks until a file has changed.
    pub fn wait(&mut self) {
        while !self.wait_for(POLL_INTERVAL) {}
    }

    /// Waits up to `timeout` for events, and returns whether the files have changed.
    fn wait_for(&mut self, timeout: Duration) -> bool {
        let batch = self.batches.recv_timeout(timeout).ok();
        if batch.is_none() && !self.unpolled_paths.iter().any(|path| path.exists()) {
            return false;
        }
        let files = self.files_after_save(batch);
        let has_changed = files != self.known_files;
        self.known_files = files;
        has_changed
    }

    /// Waits for the save that has begun to be over, and looks at the files.
    fn files_after_save(&mut self, first_batch: Option<FileEventBatch>) -> Vec<FileVersion> {
        let deadline = Instant::now() + MAX_SAVE_TIME;
        let mut open_files = BTreeSet::new();
        if let Some(batch) = first_batch {
            track_open_files(batch, &mut open_files);
        }
        while Instant::now() < deadline {
            if let Ok(batch) = self.batches.recv_timeout(MAX_BATCH_GAP) {
                track_open_files(batch, &mut open_files);
            } else if open_files.is_empty() {
                self.subscribe();
                let files = self.current_files();
                // Many editors empty a file first, and then fill it.
                let is_newly_empty =
                    |file: &FileVersion| file.size == 0 && !self.known_files.contains(file);
                if !files.iter().any(is_newly_empty) {
                    return files;
                }
            }
        }
        self.subscribe();
        self.current_files()
    }

    /// This is repeated after each change, since a folder may be new, or may have been made again
    /// and so have lost its subscription. Look at the files afterwards, because what happened
    /// before a subscription is never reported.
    fn subscribe(&mut self) {
        // A failure is ignored, since polling covers what can't be watched natively.
        if let Some(native) = &mut self.native {
            for (folder, mode) in native_subscriptions(&self.paths) {
                let _ = native.watch(folder, mode);
            }
        }
        self.unpolled_paths.clear();
        for path in &self.paths {
            let is_polled =
                path.exists() && self.polling.watch(path, RecursiveMode::Recursive).is_ok();
            if !is_polled {
                self.unpolled_paths.push(path.clone());
            }
        }
    }

    fn current_files(&self) -> Vec<FileVersion> {
        let mut files = Vec::new();
        for path in &self.paths {
            if path.is_dir() {
                let found = find_files(path, &mut Vec::new());
                files.extend(found.into_iter().filter(|file| is_source(file)));
            } else {
                files.push(path.clone());
            }
        }
        files.into_iter().filter_map(FileVersion::read).collect()
    }
}

impl FileVersion {
    fn read(path: PathBuf) -> Option<FileVersion> {
        let metadata = path.metadata().ok()?;
        // Opening a pipe would wait for a writer.
        let content_hash = if metadata.is_file() {
            hash_contents(&path)
        } else {
            None
        };
        Some(FileVersion {
            path,
            size: metadata.len(),
            modified: metadata.modified().ok(),
            content_hash,
        })
    }
}

fn hash_contents(path: &Path) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    read_at_most(path, MAX_FILE_BYTES).ok()?.hash(&mut hasher);
    Some(hasher.finish())
}

/// Starts a watcher of the kind `W`, which sends the events that concern `paths`.
fn start_debouncer<W: notify::Watcher>(
    paths: Vec<PathBuf>,
    sender: Sender<FileEventBatch>,
) -> notify::Result<Debouncer<W, NoCache>> {
    let source = W::kind();
    let forward = move |result: DebounceEventResult| {
        // The errors are about files that can't be read, which loading will report.
        let events: Vec<Event> = result
            .unwrap_or_default()
            .into_iter()
            .map(|debounced| debounced.event)
            .filter(|event| is_relevant(event, &paths))
            .collect();
        if !events.is_empty() {
            // This fails only while the `Watcher` is being dropped.
            let _ = sender.send(FileEventBatch { source, events });
        }
    };
    // These kinds leave out reading, so loading the files raises no events.
    let watcher_config = notify::Config::default()
        .with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE)
        .with_poll_interval(POLL_INTERVAL)
        .with_compare_contents(true);
    let config = notify_debouncer_full::Config::default()
        .with_timeout(DEBOUNCE_TIME)
        .with_notify_config(watcher_config);
    new_debouncer_opt(config, forward, NoCache::new())
}

/// The folders to watch natively. They include the parents of the paths, because only a parent
/// reports that a path has been made or replaced.
fn native_subscriptions(paths: &[PathBuf]) -> Vec<(&Path, RecursiveMode)> {
    let parents: Vec<&Path> = paths
        .iter()
        .filter_map(|path| existing_parent(path))
        .collect();
    let mut subscriptions = Vec::new();
    if cfg!(windows) {
        // There a subscription hinders moving or deleting its folder, so only the outermost
        // parents get one.
        for &parent in &parents {
            let is_inside = |other: &&Path| *other != parent && parent.starts_with(other);
            if !parents.iter().any(is_inside) {
                subscriptions.push((parent, RecursiveMode::Recursive));
            }
        }
        return subscriptions;
    }
    for parent in parents {
        if !is_within_any(parent, paths) {
            subscriptions.push((parent, RecursiveMode::NonRecursive));
        }
    }
    for folder in paths.iter().filter(|path| path.is_dir()) {
        subscriptions.push((folder, RecursiveMode::Recursive));
    }
    subscriptions
}

/// The nearest folder above a path that exists.
fn existing_parent(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|parent| parent.is_dir())
}

fn is_within_any(path: &Path, folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| path.starts_with(folder))
}

/// A misnamed file counts too, so that the warning about it comes when it is saved.
fn is_source(path: &Path) -> bool {
    has_extension(path, "toml")
        || has_extension(path, "lua")
        || FileRole::among_sources(path, FileRole::Data).is_some()
}

/// Whether an event writes to a watched file, or may add or take away a folder that holds one.
fn is_relevant(event: &Event, watched_paths: &[PathBuf]) -> bool {
    let adds_or_removes = matches!(
        event.kind,
        EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
    );
    event.paths.iter().any(|path| {
        let is_or_holds_watched = watched_paths
            .iter()
            .any(|watched| watched.starts_with(path));
        let is_below_watched = is_within_any(path, watched_paths) && !has_ignored_name(path);
        is_or_holds_watched || (is_below_watched && (adds_or_removes || is_source(path)))
    })
}

/// Keeps the set of source files that have been written to and not yet closed.
fn track_open_files(batch: FileEventBatch, open_files: &mut BTreeSet<PathBuf>) {
    // Only Linux's native watcher reports that a file has been closed.
    if batch.source != WatcherKind::Inotify {
        return;
    }
    for event in batch.events {
        for path in event.paths.into_iter().filter(|path| is_source(path)) {
            match event.kind {
                // The debouncer merges the first writes to a new file into its creation.
                EventKind::Create(CreateKind::File) | EventKind::Modify(ModifyKind::Data(_)) => {
                    open_files.insert(path);
                }
                EventKind::Access(AccessKind::Close(AccessMode::Write)) | EventKind::Remove(_) => {
                    open_files.remove(&path);
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Long enough for the events of a save to arrive from the native watcher.
    const SHORT_WAIT: Duration = Duration::from_millis(100);

    fn watched_mod() -> (tempfile::TempDir, Watcher) {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("data")).unwrap();
        fs::write(root.path().join("data/pack.toml"), "old").unwrap();
        let watcher = Watcher::new(&[root.path().into()]).unwrap();
        (root, watcher)
    }

    fn changes_within(watcher: &mut Watcher, time: Duration) -> bool {
        let deadline = Instant::now() + time;
        while Instant::now() < deadline {
            if watcher.wait_for(SHORT_WAIT) {
                return true;
            }
        }
        false
    }

    #[track_caller]
    fn assert_change(watcher: &mut Watcher) {
        assert!(changes_within(watcher, POLL_INTERVAL * 10));
    }

    /// Waits long enough for polling to have had its turn too.
    #[track_caller]
    fn assert_no_change(watcher: &mut Watcher) {
        assert!(!changes_within(watcher, POLL_INTERVAL + SHORT_WAIT));
    }

    fn make_edit_and_delete_a_folder(root: &Path, watcher: &mut Watcher) {
        let scripts = root.join("scripts");
        for _ in 0..2 {
            fs::create_dir_all(scripts.join("skills")).unwrap();
            fs::write(scripts.join("skills/new.lua"), "one").unwrap();
            assert_change(watcher);
            fs::write(scripts.join("skills/new.lua"), "another").unwrap();
            assert_change(watcher);
            fs::remove_dir_all(&scripts).unwrap();
            assert_change(watcher);
        }
    }

    #[test]
    fn a_save_by_rename_is_one_change() {
        let (root, mut watcher) = watched_mod();
        let data = root.path().join("data");
        fs::write(data.join(".pack.tmp"), "newer").unwrap();
        fs::rename(data.join(".pack.tmp"), data.join("pack.toml")).unwrap();
        assert_change(&mut watcher);
        assert_no_change(&mut watcher);
    }

    #[test]
    fn folders_may_come_and_go() {
        let (root, mut watcher) = watched_mod();
        make_edit_and_delete_a_folder(root.path(), &mut watcher);
    }

    #[test]
    fn polling_alone_finds_every_change() {
        let (root, mut watcher) = watched_mod();
        watcher.native = None;
        make_edit_and_delete_a_folder(root.path(), &mut watcher);
    }

    #[test]
    fn an_edit_that_keeps_the_size_and_the_time_is_found() {
        for has_native in [true, false] {
            let (root, mut watcher) = watched_mod();
            if !has_native {
                watcher.native = None;
            }
            let path = root.path().join("data/pack.toml");
            let old_time = path.metadata().unwrap().modified().unwrap();
            fs::write(&path, "new").unwrap();
            let file = fs::File::options().write(true).open(&path).unwrap();
            file.set_modified(old_time).unwrap();
            drop(file);
            assert_change(&mut watcher);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_change_behind_a_link_is_found() {
        let (root, mut watcher) = watched_mod();
        let target = root.path().join("elsewhere.toml");
        fs::write(&target, "old").unwrap();
        std::os::unix::fs::symlink(&target, root.path().join("data/link.toml")).unwrap();
        assert_change(&mut watcher);
        fs::write(&target, "newer").unwrap();
        assert_change(&mut watcher);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_is_written_slowly_is_one_change() {
        use std::io::Write;

        for name in ["data/pack.toml", "data/new.toml"] {
            let (root, mut watcher) = watched_mod();
            let mut file = fs::File::create(root.path().join(name)).unwrap();
            file.write_all(b"first half").unwrap();
            let writer = std::thread::spawn(move || {
                std::thread::sleep(SHORT_WAIT);
                file.write_all(b"second half").unwrap();
            });
            assert_change(&mut watcher);
            writer.join().unwrap();
            assert_no_change(&mut watcher);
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
        assert_no_change(&mut watcher);
    }
}
