//! One JSON document, held whole.

use std::io::Read;

use filewright_base::{Result, Value};

use crate::{ReadOptions, Source, unreadable};

pub fn document(source: &dyn Source, options: &ReadOptions) -> Result<Value> {
    let mut text = Vec::new();
    options.encoding.unwrap_or_default().decode(source)?.read_to_end(&mut text)?;
    if text.trim_ascii().is_empty() { Err(unreadable("the file is empty")) } else { Value::from_json(&text) }
}

/// A list gives its items, and anything else is one record.
pub fn records(document: &Value) -> std::sync::Arc<[Value]> {
    match document {
        Value::List(items) => items.clone(),
        other => [other.clone()].into(),
    }
}
