//! Trying again, for all that is sent.

use std::time::Duration;

use filewright_base::{Error, words};

use crate::{Check, Level, Services};

const MOST_RETRIES: u32 = 100;
const LONGEST_OWN_WAIT: Duration = Duration::from_secs(60);
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(15 * 60);

pub fn usual() -> u32 {
    3
}

pub fn is_usual(retries: &u32) -> bool {
    *retries == usual()
}

pub fn check(retries: u32, check: &mut Check<'_>) {
    check.require("retries", retries <= MOST_RETRIES, format!("the limit is {MOST_RETRIES}"));
}

pub struct Setback {
    pub error: Error,
    /// That of an HTTP answer.
    pub status: Option<u16>,
    pub asked_wait: Duration,
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self { error, status: None, asked_wait: Duration::ZERO }
    }
}

impl From<Setback> for Error {
    fn from(setback: Setback) -> Self {
        setback.error
    }
}

/// `attempt` is given the number of tries before it. Someone who sends a test waits for no second one.
pub async fn retrying<T, F: Future<Output = Result<T, Setback>>>(
    services: &dyn Services,
    retries: u32,
    attempt: impl Fn(u32) -> F,
) -> Result<T, Setback> {
    let mut count = 0;
    loop {
        let setback = match attempt(count).await {
            Err(setback) => setback,
            done => return done,
        };
        let Setback { error, asked_wait, .. } = &setback;
        if error.retry && *asked_wait > LONGEST_ASKED_WAIT {
            let cause = format!("it asks for a wait past the limit of {} minutes", LONGEST_ASKED_WAIT.as_secs() / 60);
            return Err(Setback { error: Error { message: format!("{error}; {cause}"), ..error.clone() }, ..setback });
        }
        if !error.retry || count == retries || services.is_dry() {
            let error =
                if count > 0 { setback.error.during(format!("after {} tries", count + 1)) } else { setback.error };
            return Err(Setback { error, ..setback });
        }
        let wait = Duration::from_secs(1 << count.min(16)).min(LONGEST_OWN_WAIT).max(*asked_wait);
        services.log(Level::Warning, format!("{error}; trying again in {}", words::count(wait.as_secs(), "second")));
        services.pause_until(services.clock().after(wait)).await?;
        count += 1;
    }
}
