//! "Did you mean" suggestions for a name that was not found.

use crate::limits;

/// `; did you mean "Spatial"?`, or nothing if no candidate is close.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, candidates, |name| name)
}

/// As [`did_you_mean`], but dotted names are compared by their last parts.
pub(crate) fn did_you_mean_path<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, candidates, |name| name.rsplit('.').next().unwrap_or(name))
}

fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>, part: fn(&str) -> &str) -> String {
    if part(name).len() > limits::NAME_BYTES {
        return String::new();
    }
    let wanted = part(name).to_lowercase();
    let tolerance = (wanted.len() / 3).clamp(1, 4);
    let near = candidates.into_iter().filter_map(|candidate| {
        let other = part(candidate).to_lowercase();
        let distance = (other.len().abs_diff(wanted.len()) <= tolerance).then(|| strsim::osa_distance(&other, &wanted));
        distance.filter(|&distance| distance <= tolerance).map(|distance| (distance, candidate))
    });
    near.min_by_key(|&(distance, _)| distance).map(|(_, name)| format!("; did you mean {name:?}?")).unwrap_or_default()
}
