//! An expression in words. It describes the values and not their spelling, so `*/7` is not called "every 7 minutes".

use filewright_base::words::{self, list};

use super::fields::{DAY, Fields, HOUR, LAST, MINUTE, MONTH, MONTHS, Values, WEEKDAYS};

pub fn describe(fields: &Fields) -> String {
    let (time, names_times) = time(&fields.minutes, &fields.hours);
    let months = (!MONTH.is_whole(&fields.months))
        .then(|| list(&spans(&fields.months, |month| MONTHS[usize::from(month) - 1].to_owned()), "and"));
    let of_months = match &months {
        Some(range) if runs(&fields.months).len() == 1 && fields.months.len() > 2 => {
            format!("every month from {range}")
        }
        months => months.clone().unwrap_or_else(|| "every month".to_owned()),
    };
    let in_months = months.as_ref().map(|months| format!(", in {months}")).unwrap_or_default();
    let days = if !DAY.is_whole(&fields.days) {
        let mut days = spans(&fields.days, ordinal);
        days.extend(fields.last_day.then(|| "last day".to_owned()));
        format!(", on the {} of {of_months}", list(&days, "and"))
    } else if fields.has_every_weekday() {
        format!("{}{in_months}", if names_times { ", every day" } else { "" })
    } else {
        // Weeks read from Monday.
        let weekdays = spans(&fields.weekdays.iter().map(|day| (day + 6) % 7).collect(), |day| {
            WEEKDAYS[usize::from(day + 1) % 7].to_owned()
        });
        let nth: Vec<String> = fields
            .nth_weekdays
            .iter()
            .map(|(nth, day)| format!("{} {}", position(*nth), WEEKDAYS[usize::from(*day)]))
            .collect();
        let (every, nth) = (list(&weekdays, "and"), list(&nth, "and"));
        match (every.is_empty(), nth.is_empty()) {
            (true, _) => format!(", on the {nth} of {of_months}"),
            (_, true) if weekdays[0].contains(" to ") => format!(", {every}{in_months}"),
            (_, true) => format!(", on {every}{in_months}"),
            _ => format!(", every {every} and the {nth} of the month{in_months}"),
        }
    };
    time + &days
}

/// The phrase, and whether it names times of day.
fn time(minutes: &Values, hours: &Values) -> (String, bool) {
    let clock = |hour: u8, minute: u8| format!("{hour:02}:{minute:02}");
    let (first, last) = (minutes.first().copied().unwrap_or(0), minutes.last().copied().unwrap_or(0));
    let hour_step = even_step(hours, 24).filter(|_| minutes.len() == 1 && hours.len() > 4);
    let hour_runs = runs(hours);
    let has_long_run = hour_runs.iter().any(|(from, to)| to - from >= 3);
    if minutes.len() * hours.len() <= 6 && hour_step.is_none()
        || minutes.len() == 1 && hour_step.is_none() && !has_long_run
    {
        let times: Vec<String> =
            hours.iter().flat_map(|hour| minutes.iter().map(|minute| clock(*hour, *minute))).collect();
        return (format!("at {}", list(&times, "and")), true);
    }
    let past = || match spacing(minutes).filter(|step| *step > 1 && minutes.len() > 4) {
        Some(step) => format!("every {step} minutes from minute {first} to {last}"),
        None => format!(
            "at minute{} {}",
            if minutes.len() > 1 { "s" } else { "" },
            list(&spans(minutes, |minute| minute.to_string()), "and")
        ),
    };
    let step =
        even_step(minutes, 60).filter(|step| first == 0 || *step < 60 && !HOUR.is_whole(hours) && hour_runs.len() <= 3);
    // Within single hours, any even spacing is a plain rate.
    let step = step.or(spacing(minutes).filter(|_| hour_runs.len() == hours.len() && hours.len() <= 3));
    let rate = match (step, hour_step) {
        _ if MINUTE.is_whole(minutes) => "every minute".to_owned(),
        (_, Some(step @ 2..)) => {
            return (format!("every {step} hours from {}", clock(hours.first().copied().unwrap_or(0), first)), false);
        }
        (Some(60), _) => "every hour".to_owned(),
        (Some(1), _) => "every minute".to_owned(),
        (Some(step), _) => format!("every {}", words::count(step.into(), "minute")),
        (None, _) => format!("{} of every hour", past()),
    };
    if HOUR.is_whole(hours) {
        return (rate, false);
    }
    if hour_runs.len() > 3 {
        let hours = list(&spans(hours, |hour| hour.to_string()), "and");
        return (
            format!("{} of hours {hours}", if step.is_none() || minutes.len() == 1 { past() } else { rate }),
            false,
        );
    }
    let window = |(from, to): &(u8, u8)| match from == to && first == last {
        true => format!("at {}", clock(*from, first)),
        false => format!("from {} to {}", clock(*from, first), clock(*to, last)),
    };
    (format!("{rate} {}", list(&hour_runs.iter().map(window).collect::<Vec<_>>(), "and")), false)
}

/// The distance between neighbours, if it is always the same.
fn spacing(values: &Values) -> Option<u8> {
    let mut gaps = values.iter().zip(values.iter().skip(1)).map(|(one, next)| next - one);
    gaps.next().filter(|first| gaps.all(|gap| gap == *first))
}

/// The spacing of values that lie evenly around a cycle.
pub fn even_step(values: &Values, cycle: u8) -> Option<u8> {
    let (first, step) = (*values.first()?, (usize::from(cycle) / values.len()).max(1) as u8);
    (cycle.is_multiple_of(step) && first < step && values.iter().copied().eq((first..cycle).step_by(step.into())))
        .then_some(step)
}

/// The first and last of each stretch of neighbours.
pub fn runs(values: &Values) -> Vec<(u8, u8)> {
    let values: Vec<u8> = values.iter().copied().collect();
    values.chunk_by(|one, next| one.checked_add(1) == Some(*next)).map(|run| (run[0], run[run.len() - 1])).collect()
}

fn spans(values: &Values, name: impl Fn(u8) -> String) -> Vec<String> {
    let span = |(from, to): (u8, u8)| match to - from {
        0 | 1 => (from..=to).map(&name).collect(),
        _ => vec![format!("{} to {}", name(from), name(to))],
    };
    runs(values).into_iter().flat_map(span).collect()
}

pub fn ordinal(day: u8) -> String {
    let suffix = match day {
        1 | 21 | 31 => "st",
        2 | 22 => "nd",
        3 | 23 => "rd",
        _ => "th",
    };
    format!("{day}{suffix}")
}

pub fn position(nth: u8) -> &'static str {
    if nth == LAST { "last" } else { ["first", "second", "third", "fourth", "fifth"][usize::from(nth) - 1] }
}
