//! A [`Value`] as JSON text, both ways.

use std::fmt::{self, Display};
use std::sync::Arc;

use indexmap::IndexMap;
use jiter::{Jiter, Peek};
use serde::{Serialize, Serializer, ser};
use serde_json::value::RawValue;

use crate::{Code, Error, Result, Text, Value};

pub const MOST_DEPTH: usize = 128;

impl Value {
    pub fn from_json(json: &[u8]) -> Result<Self> {
        JsonParser::default().parse(json, 1)
    }

    /// With every bit of each number, for reading back.
    pub fn to_exact_json(&self) -> String {
        serde_json::to_string(&Written { value: self, rounds: false }).unwrap_or_default()
    }

    pub fn to_json(&self) -> String {
        // Names are text and the output is memory, so this cannot fail.
        serde_json::to_string(self).unwrap_or_default()
    }
}

struct Fault(String);

impl From<jiter::JiterError> for Fault {
    fn from(error: jiter::JiterError) -> Self {
        Self(error.error_type.to_string())
    }
}

/// Objects at one depth mostly have the names that the last one had, and then share them.
#[derive(Default)]
pub struct JsonParser {
    last_names: Vec<Arc<[Text]>>,
}

impl JsonParser {
    /// `first_line` is the file's own line on which `json` starts.
    pub fn parse(&mut self, json: &[u8], first_line: u64) -> Result<Value> {
        let mut parser = Jiter::new(json);
        let value = parser.peek().map_err(Fault::from).and_then(|peek| self.value(&mut parser, peek, 0));
        value.and_then(|value| Ok(parser.finish().map(|()| value)?)).map_err(|Fault(cause)| {
            let line = first_line + parser.current_position().line as u64 - 1;
            Error::new(
                Code::Unreadable,
                format!("line {line}: {}", cause.replace("EOF while parsing", "the file is cut off in")),
            )
        })
    }

    fn value(&mut self, parser: &mut Jiter<'_>, peek: Peek, depth: usize) -> Result<Value, Fault> {
        Ok(match peek {
            Peek::Array | Peek::Object if depth >= MOST_DEPTH => {
                return Err(Fault(format!("the nesting is past the limit of {MOST_DEPTH} levels")));
            }
            Peek::Null => parser.known_null().map(|()| Value::Null)?,
            Peek::True | Peek::False => Value::Bool(parser.known_bool(peek)?),
            Peek::String => parser.known_str()?.into(),
            Peek::Array => {
                let (mut items, mut next) = (Vec::new(), parser.known_array()?);
                while let Some(peek) = next {
                    items.push(self.value(parser, peek, depth + 1)?);
                    next = parser.array_step()?;
                }
                Value::List(items.into())
            }
            Peek::Object => self.object(parser, depth)?,
            _ => {
                let spelling = std::str::from_utf8(parser.known_number_bytes(peek)?).unwrap_or_default();
                Value::number(spelling).ok_or_else(|| Fault("a number is too large".to_owned()))?
            }
        })
    }

    fn object(&mut self, parser: &mut Jiter<'_>, depth: usize) -> Result<Value, Fault> {
        self.last_names.resize_with(self.last_names.len().max(depth + 1), Arc::default);
        let last = self.last_names[depth].clone();
        let (mut own_names, mut values) = (None::<Vec<Text>>, Vec::with_capacity(last.len().min(64)));
        let mut next = parser.known_object()?;
        while let Some(name) = next {
            if own_names.is_some() || last.get(values.len()).is_none_or(|usual| usual != name) {
                own_names.get_or_insert_with(|| last[..values.len()].to_vec()).push(name.into());
            }
            let peek = parser.peek()?;
            values.push(self.value(parser, peek, depth + 1)?);
            next = parser.next_key()?;
        }
        if own_names.is_none() && values.len() == last.len() {
            return Ok(Value::record(last, values));
        }
        // Of a name that comes twice, the last value counts.
        let names = own_names.unwrap_or_else(|| last[..values.len()].to_vec());
        let (names, values): (Vec<Text>, _) =
            names.into_iter().zip(values).collect::<IndexMap<_, _>>().into_iter().unzip();
        self.last_names[depth] = names.into();
        Ok(Value::record(self.last_names[depth].clone(), values))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Written { value: self, rounds: true }.serialize(serializer)
    }
}

struct Written<'a> {
    value: &'a Value,
    rounds: bool,
}

fn is_whole(number: f64) -> bool {
    number.fract() == 0.0 && number.abs() <= Value::MAX_EXACT as f64
}

/// That hides the noise of binary fractions: 0.1 + 0.2 reads 0.3.
fn to_15_digits(number: f64) -> f64 {
    // Most have few decimals, and need no trip through text.
    let is_short = number.abs() < 1e9 && (number * 1e6).round() / 1e6 == number;
    if is_short || is_whole(number) { number } else { format!("{number:.14e}").parse().unwrap_or(number) }
}

impl Value {
    /// It serializes with every digit.
    pub fn exact(&self) -> impl Serialize {
        Written { value: self, rounds: false }
    }

    /// For numbers that were worked out, where they are written [exactly](Self::exact).
    pub fn rounded(self) -> Self {
        let is_plain = |value: &Self| !matches!(value, Self::Number(_) | Self::List(_) | Self::Object(_));
        match self {
            Self::Number(number) => Self::Number(to_15_digits(number)),
            Self::List(items) => Self::List(items.iter().cloned().map(Self::rounded).collect()),
            Self::Object(object) if !object.values().iter().all(is_plain) => {
                Self::record(object.names().clone(), object.values().iter().cloned().map(Self::rounded).collect())
            }
            other => other,
        }
    }
}

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let part = |value| Written { value, rounds: self.rounds };
        match self.value {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(truth) => serializer.serialize_bool(*truth),
            Value::Number(number) => {
                let number = if self.rounds { to_15_digits(*number) } else { *number };
                if is_whole(number) {
                    serializer.serialize_i64(number as i64)
                } else {
                    serializer.serialize_f64(number)
                }
            }
            Value::LargeInteger(digits) => {
                RawValue::from_string(digits.to_string()).map_err(ser::Error::custom)?.serialize(serializer)
            }
            Value::Text(text) => serializer.serialize_str(text),
            Value::List(items) => serializer.collect_seq(items.iter().map(part)),
            Value::Object(object) => serializer.collect_map(object.iter().map(|(name, value)| (name, part(value)))),
        }
    }
}

/// Text as it is, and anything else as JSON.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            other => f.write_str(&other.to_json()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn numbers_are_written_to_15_digits_and_integers_whole() {
        assert_eq!(Value::Number(1100.1 + 2200.5).to_json(), "3300.6");
        assert_eq!(Value::Number(9_007_199_254_740_991.0).to_json(), "9007199254740991");
    }

    #[test]
    fn exact_json_reads_back_as_the_same_numbers() {
        let value = Value::List([1.0 / 3.0, 0.1 + 0.2, 1e16, -1e300].map(Value::Number).into());
        assert_eq!(Value::from_json(value.to_exact_json().as_bytes()).unwrap(), value);
    }

    #[test]
    fn deep_nesting_is_refused_by_name() {
        assert!(Value::from_json("[".repeat(100_000).as_bytes()).unwrap_err().message.contains("limit"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_digit_of_an_integer_survives(digits in "-?[1-9][0-9]{0,40}", text in ".*") {
            let json = format!(r#"{{"id":{digits},"more":[{},null,true]}}"#, serde_json::to_string(&text).unwrap());
            prop_assert_eq!(Value::from_json(json.as_bytes()).unwrap().to_json(), json);
        }
    }
}
