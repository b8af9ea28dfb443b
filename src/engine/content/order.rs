//! Puts things after those they depend on.

use super::Node;
use crate::base::source::Diagnostic;

/// A dependency on the item at a position, and the string that declares it.
pub(super) type Dependency<'a> = (usize, &'a Node);

/// The items' positions, each after its dependencies and otherwise in order. A dependency that closes a cycle is
/// reported and ignored. It keeps its own stack, since a file can make the chain as long as it likes.
pub(super) fn dependency_order(
    items: &[Vec<Dependency>],
    key: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum Progress {
        Unseen,
        Open,
        Placed,
    }
    let mut progress = vec![Progress::Unseen; items.len()];
    let mut order = Vec::with_capacity(items.len());
    for first in 0..items.len() {
        if progress[first] != Progress::Unseen {
            continue;
        }
        let mut path = vec![(first, items[first].iter())];
        while let Some((item, dependencies)) = path.last_mut() {
            progress[*item] = Progress::Open;
            match dependencies.next() {
                Some(&(next, _)) if progress[next] == Progress::Unseen => {
                    path.push((next, items[next].iter()))
                }
                Some(&(next, node)) if progress[next] == Progress::Open => {
                    let id = node.as_str().unwrap_or_default();
                    diagnostics.push(node.error(text!(
                        "`{key}` makes a cycle: `{id}` leads back here",
                        "`{key}` 形成循环：`{id}` 又指回此处"
                    )));
                }
                Some(_) => {}
                None => {
                    progress[*item] = Progress::Placed;
                    order.push(*item);
                    path.pop();
                }
            }
        }
    }
    order
}
