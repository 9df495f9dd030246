mod columns;
mod csv;
mod documents;
mod fuzz;
mod properties;
mod workbooks;
mod writing;

use filewright_base::{Result, Value};
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::*;

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() }
}

fn options(json: Json) -> ReadOptions {
    filewright_base::definition::read(json).unwrap()
}

/// As a run takes them, line by line. A line that fails is its problem.
fn lines(input: &Input, json: Json) -> Result<Json> {
    let (reader, mut all) = (Reader::check(input, &options(json))?, Vec::new());
    for block in reader.lines()? {
        all.extend(
            block?.into_iter().map(|line| {
                line.problem.map_or_else(|| serde_json::to_value(line.value).unwrap_or_default(), Json::from)
            }),
        );
    }
    assert_eq!(all.len() as u64, reader.count());
    Ok(all.into())
}

fn records(name: &str, bytes: impl Into<Vec<u8>>, json: Json) -> Result<Json> {
    lines(&Input::of_bytes(name, bytes.into()), json)
}

fn converted(feed: &Feed, name: &str, output: Json) -> Result<Vec<u8>> {
    let (style, mut bytes) = (Style::new(name, None, &filewright_base::definition::read(output)?)?, Vec::new());
    Conversion { feed, shaper: &(), style: &style }.to_memory(&mut bytes).map(|_| bytes)
}

fn written(records: &Json, name: &str, output: Json) -> Result<Vec<u8>> {
    let Value::List(records) = Value::from_json(records.to_string().as_bytes())? else { panic!("records are a list") };
    converted(&Feed::Records(records.to_vec()), name, output)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T>, cause: &str) {
    assert!(outcome.as_ref().is_err_and(|error| error.message.contains(cause)), "not `{cause}`: {outcome:?}");
}
