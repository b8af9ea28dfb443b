//! Bipartite matching by augmenting paths.

/// Whether each seeker can be given a place of its own. Taking the first place that fits is not
/// enough, since an easy seeker could take the only place that fits a strict one.
pub fn can_pair_all<S, P>(seekers: &[S], places: &[P], fits: impl Fn(&S, &P) -> bool) -> bool {
    let mut pairing = Pairing {
        fits: &|seeker, place| fits(&seekers[seeker], &places[place]),
        owners: vec![None; places.len()],
        visited: vec![false; places.len()],
    };
    for seeker in 0..seekers.len() {
        pairing.visited.fill(false);
        if !pairing.assign(seeker) {
            return false;
        }
    }
    true
}

/// The state of [`can_pair_all`], in which seekers and places are indices.
struct Pairing<'a> {
    fits: &'a dyn Fn(usize, usize) -> bool,
    /// For each place, the seeker that has it.
    owners: Vec<Option<usize>>,
    /// For each place, whether the search for the current path has tried to free it.
    visited: Vec<bool>,
}

impl Pairing<'_> {
    /// Finds a place for the seeker: a free one, or else one whose owner can move to another.
    fn assign(&mut self, seeker: usize) -> bool {
        for place in 0..self.owners.len() {
            if self.owners[place].is_none() && (self.fits)(seeker, place) {
                self.owners[place] = Some(seeker);
                return true;
            }
        }
        for place in 0..self.owners.len() {
            if !(self.fits)(seeker, place) || self.visited[place] {
                continue;
            }
            self.visited[place] = true;
            let Some(owner) = self.owners[place] else {
                continue;
            };
            let has_moved = self.assign(owner);
            if has_moved {
                self.owners[place] = Some(seeker);
                return true;
            }
        }
        false
    }
}
