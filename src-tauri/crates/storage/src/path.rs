//! Names and paths. They are bytes on most servers, and text to users, templates and the store.
//!
//! A byte that is not UTF-8 is carried as one of the last 128 code points of Unicode, so every name is a `String`
//! and none loses a byte. Genuine characters in that private range are carried byte by byte too.

use std::borrow::Cow;
use std::fmt::{self, Display};

use filewright_base::{Error, Result};
use serde::{Deserialize, Serialize};

const CARRIED: u32 = 0x10_ff00;

fn carried_byte(char: char) -> Option<u8> {
    u8::try_from(u32::from(char).checked_sub(CARRIED)?).ok().filter(|byte| !byte.is_ascii())
}

fn carries_bytes(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|char| carried_byte(char).is_some())
}

pub(crate) fn to_text(bytes: &[u8]) -> String {
    let carry = |byte: &u8| char::from_u32(CARRIED + u32::from(*byte));
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for char in chunk.valid().chars() {
            match carried_byte(char) {
                Some(_) => text.extend(char.to_string().as_bytes().iter().filter_map(carry)),
                None => text.push(char),
            }
        }
        text.extend(chunk.invalid().iter().filter_map(carry));
    }
    text
}

pub(crate) fn to_bytes(text: &str) -> Cow<'_, [u8]> {
    if !carries_bytes(text) {
        return text.as_bytes().into();
    }
    text.chars()
        .flat_map(|char| carried_byte(char).map_or_else(|| char.to_string().into_bytes(), |byte| vec![byte]))
        .collect()
}

/// Text from a name or a path, with replacement marks for bytes that are not UTF-8.
pub fn shown(text: &str) -> Cow<'_, str> {
    if carries_bytes(text) { String::from_utf8_lossy(&to_bytes(text)).into_owned().into() } else { text.into() }
}

/// One part of a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileName(String);

impl FileName {
    pub fn new(name: impl Into<String>) -> Result<Self> {
        let name = name.into();
        check_name(&name).map(|()| Self(name))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::new(to_text(bytes))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name without its last extension, and that extension with its dot. `.profile` has none.
    pub fn split(&self) -> (&str, &str) {
        self.0.split_at(self.0.rfind('.').filter(|dot| *dot > 0).unwrap_or(self.0.len()))
    }

    /// `report.csv` with ` (2)` is `report (2).csv`.
    pub fn with_ending(&self, ending: &str) -> Result<Self> {
        let (stem, suffix) = self.split();
        // Most file systems take names of up to 255 bytes.
        let room = 255_usize.saturating_sub(ending.len() + suffix.len());
        Self::new(format!("{}{ending}{suffix}", &stem[..stem.floor_char_boundary(room)]))
    }

    pub(crate) fn as_temporary(&self) -> Result<Self> {
        Self::new(format!("{}.tmp", &self.0[..self.0.floor_char_boundary(250)]))
    }

    /// Whether Filewright is writing it.
    pub fn is_own_temporary(&self) -> bool {
        self.0.trim_start_matches('.').starts_with("filewright-") && self.0.ends_with(".part")
    }

    /// Whether this is a hidden file, or one that some program is still writing.
    pub fn is_temporary(&self) -> bool {
        let suffix = self.split().1;
        self.0.starts_with('.')
            || self.0.starts_with("~$")
            || [".part", ".partial", ".filepart", ".tmp", ".crdownload"]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(suffix))
    }
}

fn check_name(name: &str) -> Result<()> {
    match name {
        "." | ".." => Err(Error::refused(format!("`{name}` cannot be part of a path: a path never leaves its folder"))),
        _ if name.is_empty() || name.contains(['/', '\0']) => {
            Err(Error::refused(format!("{:?} is not a file name", shown(name))))
        }
        _ => Ok(()),
    }
}

impl Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shown(&self.0))
    }
}

/// A path from a location's root: it starts with `/`, and holds only proper names.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RootedPath(String);

impl RootedPath {
    pub fn root() -> Self {
        Self("/".to_owned())
    }

    /// For the text of a path that was checked before it was stored.
    pub fn from_store(text: String) -> Self {
        Self(text)
    }

    pub fn parse(text: &str) -> Result<Self> {
        if !text.starts_with('/') {
            return Err(Error::refused(format!("`{}` must start with `/`", shown(text))));
        }
        let names: Vec<&str> = text.split('/').filter(|name| !name.is_empty()).collect();
        names.iter().try_for_each(|name| check_name(name))?;
        Ok(Self(format!("/{}", names.join("/"))))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Without the leading `/`.
    pub fn relative_bytes(&self) -> Cow<'_, [u8]> {
        to_bytes(&self.0[1..])
    }

    pub fn is_root(&self) -> bool {
        self.0.len() == 1
    }

    pub fn name(&self) -> Option<FileName> {
        self.0.rsplit('/').next().filter(|name| !name.is_empty()).map(|name| FileName(name.to_owned()))
    }

    /// The root is its own parent.
    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.rfind('/').unwrap_or(0).max(1)].to_owned())
    }

    pub fn join(&self, name: &FileName) -> Self {
        Self([self.0.trim_end_matches('/'), "/", &name.0].concat())
    }

    /// The part after `folder`, without a leading `/`.
    pub fn below(&self, folder: &Self) -> &str {
        self.0.strip_prefix(&folder.0).unwrap_or(&self.0).trim_start_matches('/')
    }

    /// Where this is once the folder `from` has become `to`.
    pub(crate) fn moved(&self, from: &Self, to: &Self) -> Self {
        match self.below(from) {
            "" => to.clone(),
            below => Self([to.0.trim_end_matches('/'), "/", below].concat()),
        }
    }

    pub fn is_within(&self, folder: &Self) -> bool {
        folder.is_root() || self.0.strip_prefix(&folder.0).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

impl Display for RootedPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shown(&self.0))
    }
}

/// A path in a named location.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub location: String,
    pub path: RootedPath,
}

impl Place {
    /// For a file that was sent or mailed, and so is in no location.
    pub fn nowhere(name: &FileName) -> Self {
        Self { location: String::new(), path: RootedPath::root().join(name) }
    }

    pub fn is_nowhere(&self) -> bool {
        self.location.is_empty()
    }
    /// Reads `location:/path`, or a bare `/path` in the location `otherwise`.
    pub fn parse(text: &str, otherwise: Option<&str>) -> Result<Self> {
        let (location, path) = Self::split_location(text);
        let path = RootedPath::parse(path)?;
        let location = location.or(otherwise).ok_or_else(|| {
            Error::refused(format!(
                "`{path}` is in no location; write `NAME:{path}`, or set the automation's `location`"
            ))
        })?;
        Ok(Self { location: location.to_owned(), path })
    }

    pub fn split_location(text: &str) -> (Option<&str>, &str) {
        text.split_once(':')
            .filter(|(location, _)| !location.contains('/'))
            .map_or((None, text), |(name, path)| (Some(name), path))
    }

    pub fn join(&self, name: &FileName) -> Self {
        Self { location: self.location.clone(), path: self.path.join(name) }
    }

    /// Another path in the same location.
    pub fn at(&self, path: RootedPath) -> Self {
        Self { location: self.location.clone(), path }
    }

    /// For [`Self::parse`]. Unlike what is shown, it keeps bytes that are not UTF-8.
    pub fn exactly(&self) -> String {
        format!("{}:{}", self.location, self.path.as_str())
    }

    pub fn parent(&self) -> Self {
        Self { location: self.location.clone(), path: self.path.parent() }
    }

    pub fn sibling(&self, name: &FileName) -> Self {
        self.parent().join(name)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_nowhere() {
            true => f.write_str(&shown(&self.path.0[1..])),
            false => write!(f, "{}:{}", self.location, self.path),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_path_is_tidied_and_cannot_climb() {
        assert_eq!(Place::parse("//a/b:c/", Some("disk")).unwrap().to_string(), "disk:/a/b:c");
        assert_eq!(Place::parse("far:/", None).unwrap().to_string(), "far:/");
        for text in ["a/b", "far:a", "/a/../b", "/a/.", "/a\0"] {
            assert!(Place::parse(text, Some("disk")).is_err(), "{text}");
        }
    }

    #[test]
    fn a_name_that_is_not_utf8_is_shown_with_marks() {
        assert_eq!(FileName::from_bytes(b"caf\xe9.csv").unwrap().to_string(), "caf\u{fffd}.csv");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_bytes_survive_as_text(noise: Vec<u8>, text in "[a\u{10ff00}-\u{10ffff}]{0,4}") {
            let bytes = [text.as_bytes(), &noise].concat();
            prop_assert_eq!(to_bytes(&to_text(&bytes)).into_owned(), bytes);
        }
    }
}
