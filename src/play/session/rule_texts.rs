//! The rule texts of the content in play, made as they are needed.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{LoadedGame, RuleQuery};
use crate::protocol::Rule;

pub struct RuleTexts {
    pub content: Arc<dyn LoadedGame>,
    /// By key, with `None` for a key that has no text.
    cache: RefCell<FxHashMap<String, Option<Rule>>>,
}

impl RuleTexts {
    pub fn new(content: Arc<dyn LoadedGame>) -> Rc<RuleTexts> {
        Rc::new(RuleTexts {
            content,
            cache: RefCell::default(),
        })
    }

    /// The texts of those keys that are not yet among `known`, to which they are added.
    pub fn learn<'a>(
        &self,
        keys: impl Iterator<Item = &'a String>,
        known: &mut FxHashSet<String>,
    ) -> Vec<Rule> {
        let mut new_keys = Vec::new();
        for key in keys {
            if !known.contains(key) {
                known.insert(key.clone());
                new_keys.push(key.clone());
            }
        }
        self.fill_cache(&new_keys);
        let cache = self.cache.borrow();
        new_keys
            .iter()
            .filter_map(|key| cache.get(key)?.clone())
            .collect()
    }

    fn fill_cache(&self, keys: &[String]) {
        let mut cache = self.cache.borrow_mut();
        let missing: Vec<String> = keys
            .iter()
            .filter(|key| !cache.contains_key(*key))
            .cloned()
            .collect();
        if missing.is_empty() {
            return;
        }
        let found = self
            .content
            .rules(RuleQuery::Keys(&missing))
            .unwrap_or_default();
        for key in missing {
            cache.insert(key, None);
        }
        for rule in found {
            cache.insert(rule.key.clone(), Some(rule));
        }
    }
}
