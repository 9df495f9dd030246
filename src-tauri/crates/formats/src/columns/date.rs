//! Dates and times as people write them.

use compact_str::format_compact;
use filewright_base::Text;
use jiff::civil::{Date, Time};

use crate::options::DateOrder;

/// In English, German, French, Spanish, Italian, Dutch and Portuguese. A word counts if it starts the names of one month only.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio januari janeiro",
    "february februar février fevrier febrero febbraio februari fevereiro",
    "march märz mrz mars marzo maart mrt março",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

#[derive(PartialEq)]
pub struct Moment {
    date: Date,
    time: Time,
    /// `Z`, `+01:00`, or nothing.
    offset: Text,
}

impl Moment {
    pub fn written(&self, with_time: bool) -> Text {
        let Self { date, time, offset } = self;
        if with_time { format_compact!("{date}T{time}{offset}") } else { format_compact!("{date}") }
    }
}

pub fn is_iso(text: &str) -> bool {
    matches!(text.as_bytes(), [a, b, c, d, b'-', ..] if [a, b, c, d].iter().all(|byte| byte.is_ascii_digit()))
}

/// `27-01-31` is a day in 2027 or in 2031.
pub fn may_start_with_year(text: &str) -> bool {
    let parts: Vec<&str> = split_time(text).0.split('-').collect();
    let number = |part: &str| part.parse::<i8>().ok().filter(|_| part.len() == 2);
    matches!(parts[..], [year, month, day] if number(year).zip(number(month)).zip(number(day)).is_some_and(|((year, month), day)| Date::new(2000 + i16::from(year), month, day).is_ok()))
}

/// `text` is trimmed.
pub fn read(text: &str, order: DateOrder) -> Option<Moment> {
    let (day, time) = split_time(text);
    let (time, offset) = if time.is_empty() { Default::default() } else { read_time(time)? };
    Some(Moment { date: read_date(day, order)?, time, offset })
}

fn split_time(text: &str) -> (&str, &str) {
    let Some(colon) = text.find(':') else { return (text, "") };
    let (day, time) = text.split_at(text[..colon].trim_end_matches(|char: char| char.is_ascii_digit()).len());
    (day.trim_end_matches(['T', ' ', ',']).trim_end_matches(" at"), time)
}

fn read_date(text: &str, order: DateOrder) -> Option<Date> {
    let (mut numbers, mut count, mut month) = ([""; 3], 0, None);
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let is_same = |char: char| {
            (char.is_ascii_digit(), char.is_alphabetic()) == (first.is_ascii_digit(), first.is_alphabetic())
        };
        let token;
        (token, rest) = rest.split_at(rest.find(|char| !is_same(char)).unwrap_or(rest.len()));
        if first.is_ascii_digit() {
            (*numbers.get_mut(count)?, count) = (token, count + 1);
        } else if first.is_alphabetic() {
            month = word(token, month)?;
        } else {
            token.chars().all(|char| " -/.,".contains(char)).then_some(())?;
        }
    }
    let small = |text: &str| text.parse::<i8>().ok().filter(|_| text.len() <= 2);
    let (year, month, day) = match (&numbers[..count], month) {
        ([all], None) if all.len() == 8 => (&all[..4], small(&all[4..6])?, &all[6..]),
        ([year, month, day], None) if year.len() == 4 || order == DateOrder::Ymd => (*year, small(month)?, *day),
        ([day, month, year], None) if order == DateOrder::Dmy => (*year, small(month)?, *day),
        ([month, day, year], None) => (*year, small(month)?, *day),
        ([year, day], Some(month)) if year.len() == 4 => (*year, month, *day),
        ([day, year], Some(month)) => (*year, month, *day),
        _ => return None,
    };
    // Two digits turn over where Excel's do.
    let year = match (year.parse::<i16>().ok()?, year.len()) {
        (year @ 1000.., 4) => year,
        (year @ ..30, 2) => 2000 + year,
        (year, 2) => 1900 + year,
        _ => return None,
    };
    Date::new(year, month, small(day)?).ok()
}

/// The month that is known after this word. `None` if the word cannot be part of a date.
fn word(word: &str, month: Option<i8>) -> Option<Option<i8>> {
    let word = word.to_lowercase();
    let starts = |name: &str| word.chars().count() >= 3 && name.starts_with(&word);
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| names.split(' ').any(starts));
    match (months.next(), months.next()) {
        (Some((found, _)), None) if month.is_none() => Some(Some(found)),
        _ => (["st", "nd", "rd", "th", "er", "of", "de"].contains(&word.as_str()) || WEEKDAYS.into_iter().any(starts))
            .then_some(month),
    }
}

fn read_time(text: &str) -> Option<(Time, Text)> {
    let (clock, rest) =
        text.split_at(text.find(|char: char| !char.is_ascii_digit() && !":.,".contains(char)).unwrap_or(text.len()));
    let (hour, minutes) = clock.split_once(':')?;
    let (mut hour, rest) =
        (hour.parse::<u8>().ok()?, rest.to_uppercase().replace([' ', '.', '\u{202f}', '\u{a0}'], ""));
    let zone = match rest.strip_prefix("AM").or(rest.strip_prefix("PM")) {
        Some(zone) => {
            hour = Some(hour).filter(|hour| (1..=12).contains(hour))? % 12 + if rest.starts_with('P') { 12 } else { 0 };
            zone
        }
        None => &rest,
    };
    let offset = zone.trim_start_matches("UTC").trim_start_matches("GMT").replace(':', "");
    let offset = match offset.as_bytes() {
        [] if zone.is_empty() => Text::default(),
        [] | b"Z" => "Z".into(),
        [b'+' | b'-', digits @ ..] if matches!(digits.len(), 2 | 4) && digits.iter().all(u8::is_ascii_digit) => {
            format_compact!("{}:{:0>2}", &offset[..3], &offset[3..])
        }
        _ => return None,
    };
    Some((format_compact!("{hour:02}:{minutes}").parse().ok()?, offset))
}
