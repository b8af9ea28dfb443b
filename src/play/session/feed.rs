//! What one viewer gets of a game's frames.

use std::rc::Rc;

use crate::protocol::{Event, EventWithSecrets, Frame, ViewWithSecrets, Viewpoint};

#[derive(Clone)]
pub struct Feed {
    viewpoint: Viewpoint,
    last_view: Option<Rc<ViewWithSecrets>>,
}

impl Feed {
    pub fn new(viewpoint: Viewpoint) -> Feed {
        Feed {
            viewpoint,
            last_view: None,
        }
    }

    /// `None` if the viewer would see nothing new, since even an empty frame would tell them that
    /// something secret has happened.
    pub fn frame<'a>(
        &mut self,
        events: impl IntoIterator<Item = &'a EventWithSecrets>,
        view: &Rc<ViewWithSecrets>,
    ) -> Option<Frame> {
        let seen = events
            .into_iter()
            .filter_map(|event| event.seen_from(self.viewpoint));
        let events: Vec<Event> = seen.collect();
        let last_view = self.last_view.replace(view.clone());
        let view = view.seen_from(self.viewpoint);
        if events.is_empty() && last_view.is_some_and(|last| last.seen_from(self.viewpoint) == view)
        {
            return None;
        }
        Some(Frame { events, view })
    }

    /// Makes the next frame go out even if it shows nothing new.
    pub fn forget_view(&mut self) {
        self.last_view = None;
    }
}
