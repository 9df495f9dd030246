//! Searches in short values, eight bytes at a time. A call to `memchr` costs more than such a value takes.

const ONES: u64 = u64::from_ne_bytes([1; 8]);

/// The high bit of each byte that is below `limit`. Only the lowest one that is set can be trusted.
#[inline(always)]
fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES << 7)
}

#[inline(always)]
fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * u64::from(byte)), 1)
}

/// Where the first of these three is, or else the length.
#[inline(always)]
pub fn first_of(bytes: &[u8], wanted: [u8; 3]) -> usize {
    let (words, rest) = bytes.as_chunks();
    for (index, word) in words.iter().map(|word| u64::from_le_bytes(*word)).enumerate() {
        if let found @ 1.. = equal(word, wanted[0]) | equal(word, wanted[1]) | equal(word, wanted[2]) {
            return index * 8 + found.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().position(|byte| wanted.contains(byte)).unwrap_or(rest.len())
}

/// Whether it holds one of these, or a control character.
#[inline(always)]
pub fn has_special<const N: usize>(bytes: &[u8], special: [u8; N]) -> bool {
    let test = |word: u64| special.iter().fold(below(word, b' '), |found, byte| found | equal(word, *byte));
    match bytes.last_chunk() {
        Some(last) => {
            bytes.as_chunks().0.iter().chain([last]).fold(0, |found, word| found | test(u64::from_le_bytes(*word))) != 0
        }
        None => test(bytes.iter().fold(ONES * u64::from(b'a'), |word, byte| word << 8 | u64::from(*byte))) != 0,
    }
}

/// LF, CR, or the two together.
pub fn line_ends(bytes: &[u8]) -> u64 {
    let feeds = memchr::memchr_iter(b'\n', bytes).count();
    (feeds + memchr::memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n')).count()) as u64
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::tests::seeded())]

        #[test]
        fn they_agree_with_a_plain_search(bytes in prop::collection::vec(prop::sample::select(&b"aaaaaaaa ,-+\n\x0b\x80\xac\xff"[..]), 0..30)) {
            prop_assert_eq!(first_of(&bytes, *b",\n\r"), bytes.iter().position(|byte| b",\n".contains(byte)).unwrap_or(bytes.len()));
            prop_assert_eq!(has_special(&bytes, *b","), bytes.iter().any(|byte| *byte == b',' || *byte < b' '));
        }
    }
}
