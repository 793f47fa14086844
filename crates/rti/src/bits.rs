//! The bits of a word, for the sets that are stored as words.

/// The positions of the bits that are set, from the lowest.
#[inline]
pub(crate) fn ones(word: impl Into<u128>) -> impl Iterator<Item = u32> {
    let mut left = word.into();
    std::iter::from_fn(move || {
        let position = (left != 0).then(|| left.trailing_zeros());
        left &= left.wrapping_sub(1);
        position
    })
}
