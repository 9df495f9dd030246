//! The lines of MLSD and LIST. The library's readers drop a name's leading spaces, and the lines they cannot read.

use std::sync::LazyLock;

use filewright_base::{Error, Result, words};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use regex::Regex;

use crate::{FileName, Kind, Meta, Version, shown};

pub const TIME: &str = "%Y%m%d%H%M%S";

#[derive(Debug)]
pub struct Line {
    pub name: FileName,
    pub meta: Meta,
    /// The time as LIST spells it, which is too rough to tell versions by. `None` if `meta` has the exact one.
    pub rough_time: Option<String>,
}

/// A name, which may be `.` or `..`, and what is known of it.
type Parts<'a> = (&'a str, Meta, Option<&'a str>);

pub fn read(text: &str, parse: fn(&str) -> Option<Parts<'_>>) -> Result<Vec<Line>> {
    let is_sum = |line: &str| line.strip_prefix("total ").is_some_and(|sum| !sum.trim().contains(' '));
    let mut lines = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !is_sum(line)) {
        let unreadable =
            || Error::failed(format!("a line of the listing cannot be read: {}", words::shortened(&shown(line), 200)));
        let (name, meta, rough_time) = parse(line).ok_or_else(unreadable)?;
        if !matches!(name, "." | "..") {
            let name = FileName::new(name.rsplit('/').next().unwrap_or(name)).map_err(|_| unreadable())?;
            lines.push(Line { name, meta, rough_time: rough_time.map(str::to_owned) });
        }
    }
    Ok(lines)
}

/// `20270131093000`, in UTC. A fraction is dropped, since servers give it in some answers and not in others.
pub fn second(text: &str) -> Option<i64> {
    Some(TimeZone::UTC.to_timestamp(DateTime::strptime(TIME, text.get(..14)?).ok()?).ok()?.as_second())
}

/// A line of MLSD: `type=file;size=5;modify=20270131093000; name`.
pub fn facts(line: &str) -> Option<Parts<'_>> {
    let (facts, name) = line.split_once("; ")?;
    let fact = |wanted: &str| {
        facts
            .split(';')
            .filter_map(|fact| fact.split_once('='))
            .find(|(key, _)| key.eq_ignore_ascii_case(wanted))
            .map(|(_, value)| value)
    };
    let time = fact("modify").and_then(second);
    Some(match fact("type")?.to_lowercase().as_str() {
        "cdir" | "pdir" => (".", Meta::FOLDER, None),
        "dir" => (name, Meta::FOLDER, None),
        "file" => (
            name,
            Meta::new(Kind::File, Version::at_second(fact("size")?.parse().ok()?, time.unwrap_or(0))),
            time.is_none().then_some(""),
        ),
        _ => (name, Meta::STRAY_LINK, None),
    })
}

static UNIX: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let time = r"(?:\pL+\.? +\d\d?|\d\d?\.? +\pL+\.?) +(?:\d\d?:\d\d|\d{4})|\d{4}-\d\d-\d\d +\d\d:\d\d(?::\d\d)?";
    Regex::new(
        &format!(r"^(?<kind>[-a-z])[-a-zA-Z]{{9}}\S* .*? (?<size>\d+) +(?<time>{time}) (?<name>.+)$")
            .replace(r"\d", "[0-9]"),
    )
    .ok()
});
static DOS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r"^(?<time>[0-9-]{8,10} +[0-9:]{4,5} ?(?:[AaPp][Mm])?) +(?:(?<kind><[A-Z]+>) +|(?<size>[0-9]+) )(?<name>.+)$",
    )
    .ok()
});

/// A line of LIST, as Unix or Windows writes it.
pub fn columns(line: &str) -> Option<Parts<'_>> {
    let found = [&UNIX, &DOS].into_iter().find_map(|style| style.as_ref()?.captures(line))?;
    let part = |name: &str| found.name(name).map(|part| part.as_str());
    let name = part("name")?;
    Some(match part("kind") {
        None | Some("-") => (name, Meta::new(Kind::File, Version::new(part("size")?.parse().ok()?, 0)), part("time")),
        Some("d" | "<DIR>") => (name, Meta::FOLDER, None),
        Some(_) => (name.split_once(" -> ").map_or(name, |(own, _)| own), Meta::STRAY_LINK, None),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn described(text: &str, parse: fn(&str) -> Option<Parts<'_>>) -> Vec<String> {
        let lines = read(text, parse).unwrap();
        lines.iter().map(|line| format!("{}|{:?}|{}", line.name, line.meta.kind, line.meta.version.size)).collect()
    }

    #[test]
    fn the_styles_of_list_are_read() {
        let text = "total 8\r\ndrwxr-xr-x 2 0 0 4096 Jan 31 09:30 .\r\n\
            -rw-r--r--+   1 ftp  domain users   12 Jan  3  2025  a b.csv\r\n\
            -rw-r--r-- 1 ftp 7 2027-01-31 09:30 iso\r\n\
            -rw-r--r-- 1 a a 9 31. Mär 09:30 german\r\n\
            lrwxrwxrwx 1 0 0 4 Jan 31 09:30 link -> there\r\n\
            01-31-27  09:30AM       <DIR>          sub\r\n\
            01-31-2027  21:30                   5 x 1.txt\r\n";
        assert_eq!(
            described(text, columns),
            [" a b.csv|File|12", "iso|File|7", "german|File|9", "link|Other|0", "sub|Folder|0", "x 1.txt|File|5"]
        );
    }

    #[test]
    fn a_line_that_cannot_be_read_fails_the_listing() {
        assert!(read("A.CSV;1  2/4  31-JAN-2027 09:30 [X]\r\n", columns).unwrap_err().message.contains("A.CSV;1"));
        assert!(read("type=file; no size\r\n", facts).is_err());
    }

    #[test]
    fn a_damaged_listing_is_read_or_refused() {
        let samples = [
            "-rw-r--r-- 1 a a 9 31. Mär 09:30 a\r\n",
            "01-31-27  09:30AM  <DIR>  b\r\n",
            "Type=file;Size=1;modify=20270131093000.5; c\r\n",
        ];
        filewright_rig::fuzz(&samples, |bytes| {
            let text = String::from_utf8_lossy(bytes);
            assert!([read(&text, columns), read(&text, facts)].iter().flatten().all(|lines| lines.len() <= text.len()));
        });
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_name_survives_both_listings(name in "( |a|é|;|1|Jan 3 10:00|type=dir;){1,8}", size: u32) {
            let expected = [format!("{name}|File|{size}")];
            prop_assert_eq!(&described(&format!("-rw-r--r-- 1 0 0 {size} Jan 31 09:30 {name}\r\n"), columns), &expected);
            prop_assert_eq!(&described(&format!("Type=file;Size={size};modify=20270131093000.5; {name}\r\n"), facts), &expected);
        }
    }
}
