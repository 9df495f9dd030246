//! YAML 1.2, by way of JSON's values.

use filewright_base::{Error, Result};
use serde_json::Value as Json;

const MOST_BYTES: usize = 16 << 20;

pub fn read(text: &str) -> Result<Json> {
    if text.len() > MOST_BYTES {
        return Err(Error::refused(format!("the file is past the limit of {} MB", MOST_BYTES >> 20)));
    }
    // A snippet of the file could show a secret.
    let options = serde_saphyr::options! {
        with_snippet: false,
        strict_booleans: true,
        reject_unsupported_tags: true,
        leading_zero_numbers_as_strings: true,
        budget: serde_saphyr::budget! { max_nodes: 2_000_000, max_events: 8_000_000, max_depth: 100 },
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let said = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
        // The tag may be a password.
        if said.contains("unsupported tag") {
            let line = error.location().map(|place| format!(" on line {}", place.line())).unwrap_or_default();
            return Error::refused(format!("this is not valid YAML: a value that starts with `!`{line} needs quotes"));
        }
        let hint = if said.contains("string scalar") { "; a value that starts with `{{` needs quotes" } else { "" };
        Error::refused(format!("this is not valid YAML: {said}{hint}"))
    })
}

pub fn write(json: &Json) -> Result<String> {
    serde_saphyr::to_string(json).map_err(|error| Error::failed(error.to_string()))
}
