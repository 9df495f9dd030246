use std::path::Path;

/// Fails if the project's file at `path` differs from `text`. Under `./scripts/generate` it writes the file.
pub fn keep_fresh(path: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    if std::env::var_os("FILEWRIGHT_GENERATE").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap().lines().eq(text.lines()), "run ./scripts/generate");
}
