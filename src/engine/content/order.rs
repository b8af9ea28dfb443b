//! A topological sort, which puts packs, decks and cards after those they depend on.

use super::Node;
use crate::base::source::Diagnostic;

#[derive(Clone, Copy)]
pub(super) struct Dependency<'a> {
    /// The position of the item that is depended on.
    pub position: usize,
    /// The string that declares the dependency.
    pub node: &'a Node,
}

#[derive(Clone, Copy, PartialEq)]
enum VisitState {
    Unvisited,
    OnStack,
    Finished,
}

/// The items' positions, each after its dependencies and otherwise in order. A dependency that
/// closes a cycle is reported and ignored. `key` is the TOML key that declares dependencies.
pub(super) fn dependency_order(
    dependencies: &[Vec<Dependency>],
    key: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<usize> {
    let mut states = vec![VisitState::Unvisited; dependencies.len()];
    let mut order = Vec::with_capacity(dependencies.len());
    for start in 0..dependencies.len() {
        if states[start] != VisitState::Unvisited {
            continue;
        }
        // The search is depth first. It has its own stack, because a file can make a chain long
        // enough to overflow that of the thread.
        let mut stack = vec![(start, dependencies[start].iter())];
        while let Some((item, remaining)) = stack.last_mut() {
            states[*item] = VisitState::OnStack;
            let Some(next) = remaining.next() else {
                states[*item] = VisitState::Finished;
                order.push(*item);
                stack.pop();
                continue;
            };
            match states[next.position] {
                VisitState::Unvisited => {
                    stack.push((next.position, dependencies[next.position].iter()));
                }
                VisitState::OnStack => diagnostics.push(cycle_error(key, next.node)),
                VisitState::Finished => {}
            }
        }
    }
    order
}

fn cycle_error(key: &str, node: &Node) -> Diagnostic {
    let id = node.as_str().unwrap_or_default();
    node.error(text!(
        "`{key}` makes a cycle: `{id}` leads back here",
        "`{key}` 形成循环：`{id}` 又指回此处"
    ))
}
