//! "Did you mean" suggestions for a name that was not found.

use crate::limits;

/// `; did you mean "Spatial"?`, or nothing if no candidate is close. A dotted candidate also matches by its last part.
pub(crate) fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let last = |name: &str| name.rsplit('.').next().unwrap_or(name).to_lowercase();
    let wanted = last(name);
    if wanted.len() > limits::NAME_BYTES {
        return String::new();
    }
    let tolerance = (wanted.len() / 3).clamp(1, 4);
    let near = candidates.into_iter().filter_map(|candidate| {
        let short = last(candidate);
        let distance = (short.len().abs_diff(wanted.len()) <= tolerance).then(|| strsim::osa_distance(&short, &wanted));
        distance.filter(|&distance| distance <= tolerance).map(|distance| (distance, candidate))
    });
    near.min_by_key(|&(distance, _)| distance).map(|(_, name)| format!("; did you mean {name:?}?")).unwrap_or_default()
}
