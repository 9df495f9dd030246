//! Seeded chance. The tests run a quick share of their rounds, and variables ask for more.

pub use fastrand::Rng;

/// The value of `FILEWRIGHT_{name}`, or else `usual`.
pub fn setting(name: &str, usual: usize) -> usize {
    std::env::var(format!("FILEWRIGHT_{name}")).map_or(usual, |text| text.parse().unwrap())
}

pub fn seeded() -> Rng {
    Rng::with_seed(setting("SEED", 1) as u64)
}

const ODD: [&[u8]; 20] = [
    b"\0",
    b"\xff\xff\xff\xff",
    b"\"",
    b"\r",
    b"\n",
    b"\\",
    b"<",
    b"&#",
    b"{",
    b"[",
    b"(",
    b"/",
    b"-",
    b"*",
    b"\xc3",
    b"\xf0\x9f\x92\xa5",
    b"0",
    b"4294967296",
    b"99999999999999999999",
    b"1e999",
];

/// Gives `parse` damaged forms of the samples. If it panics, the input is printed.
pub fn fuzz(samples: &[impl AsRef<[u8]>], parse: impl Fn(&[u8])) {
    let mut chance = seeded();
    for _ in 0..setting("ROUNDS", 1500) {
        let mut sample = || samples[chance.usize(..samples.len())].as_ref();
        let (mut bytes, other) = (sample().to_vec(), sample());
        for _ in 0..chance.usize(1..5) {
            let start = chance.usize(..=bytes.len());
            let (end, from) =
                (bytes.len().min(start + chance.choice([0, 1, 1, 2, 8, 64]).unwrap()), chance.usize(..=other.len()));
            let new = match chance.u8(..12) {
                0..4 => ODD[chance.usize(..ODD.len())].to_vec(),
                4..7 => other[from..other.len().min(from + chance.usize(1..24))].to_vec(),
                7 => bytes[start..end].repeat(chance.usize(2..200)),
                8 | 9 => vec![chance.u8(..)],
                _ => Vec::new(),
            };
            bytes.splice(start..end, new);
        }
        bytes.truncate(if chance.u8(..10) == 0 { chance.usize(..=bytes.len()) } else { usize::MAX });
        let parsed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| parse(&bytes)));
        assert!(parsed.is_ok(), "on b\"{}\"", bytes.escape_ascii());
    }
}
