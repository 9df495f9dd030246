//! The functions that a rewritten tree calls: limits on size, and what large integers need.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::rc::Rc;

use filewright_base::Value;
use jsonata_core::evaluator::{Evaluator, EvaluatorError, HostFnResult};
use jsonata_core::functions::numeric;
use jsonata_core::value::JValue;

use crate::large;

/// The most that one value may hold, and all the long texts of one evaluation together.
const MOST_BYTES: usize = 256 << 20;
pub const MOST_ITEMS: usize = 5_000_000;
/// Objects, matches and numbers of ranges that one evaluation may make.
const MOST_MADE: usize = 1_000_000;
const MOST_DEPTH: usize = 256;
const LONG_TEXT: usize = 64;

// The space keeps these names out of users' reach.
pub const TEXT: &str = " text";
pub const COUNTED: &str = " counted";
pub const OBJECT: &str = " object";
pub const RANGE: &str = " range";
pub const CALL: &str = " call";
pub const NUMBER: &str = " number";
pub const COMPARE: &str = " compare";
pub const DISTINCT: &str = " distinct";

/// What this evaluation has made so far.
#[derive(Default)]
struct Spent {
    long_texts: Vec<Rc<str>>,
    bytes: usize,
    made: usize,
}

thread_local! {
    static SPENT: RefCell<Spent> = RefCell::default();
}

pub fn register(evaluator: &mut Evaluator) -> Result<(), EvaluatorError> {
    type Function = fn(&[JValue]) -> HostFnResult;
    let functions: [(&str, Function); 8] = [
        (TEXT, |args| text(nth(args, 0))),
        (COUNTED, |args| {
            within(length(nth(args, 0)) <= MOST_ITEMS || !nth(args, 0).is_array()).map(|()| nth(args, 0).clone())
        }),
        (OBJECT, |args| make(1).map(|()| nth(args, 0).clone())),
        (RANGE, |args| make((size(nth(args, 1)) - size(nth(args, 0))) as usize).map(|()| nth(args, 1).clone())),
        (CALL, |args| check_call(nth(args, 0).as_str().unwrap_or_default(), &args[1..]).map(|()| JValue::Null)),
        (NUMBER, |args| {
            if args.len() == 1 {
                number(&args[0])
            } else {
                Err(EvaluatorError::TypeError("$number takes one value".to_owned()))
            }
        }),
        (COMPARE, |args| compare(nth(args, 0), nth(args, 1))),
        (DISTINCT, |args| distinct(nth(args, 0))),
    ];
    functions.into_iter().try_for_each(|(name, function)| evaluator.register_fn(name, function))
}

/// Ends an evaluation.
pub fn release() {
    SPENT.take();
}

fn nth(args: &[JValue], index: usize) -> &JValue {
    args.get(index).unwrap_or(&JValue::Undefined)
}

fn size(value: &JValue) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

fn length(value: &JValue) -> usize {
    value.as_str().map(str::len).or(value.as_array().map(Vec::len)).unwrap_or(1)
}

fn make(count: usize) -> Result<(), EvaluatorError> {
    SPENT.with_borrow_mut(|spent| {
        spent.made = spent.made.saturating_add(count);
        within(spent.made <= MOST_MADE)
    })
}

fn text(value: &JValue) -> HostFnResult {
    match value {
        JValue::String(text) if large::holds_one(text) => return Ok(large::unmark(text).into()),
        JValue::String(text) if text.len() >= LONG_TEXT => count_in(text)?,
        _ => check_size(value)?,
    }
    Ok(value.clone())
}

fn count_in(text: &Rc<str>) -> Result<(), EvaluatorError> {
    SPENT.with_borrow_mut(|Spent { long_texts: texts, bytes, .. }| {
        texts.push(text.clone());
        *bytes += text.len();
        if *bytes > MOST_BYTES + MOST_BYTES / 2 {
            texts.sort_unstable_by_key(|text| text.as_ptr());
            texts.dedup_by_key(|text| text.as_ptr());
            texts.retain(|text| Rc::strong_count(text) > 1);
            *bytes = texts.iter().map(|text| text.len()).sum();
            return within(*bytes <= MOST_BYTES);
        }
        Ok(())
    })
}

/// Judges by the most that the call could make, before it is made.
fn check_call(function: &str, args: &[JValue]) -> Result<(), EvaluatorError> {
    let (first, second) = (nth(args, 0), nth(args, 1));
    // The library takes any other zone for UTC.
    let is_offset = |zone: &str| {
        let digits = zone.strip_prefix(['+', '-']).unwrap_or(zone);
        zone == "UTC" || digits.len() == 4 && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    if function == "fromMillis" && !nth(args, 2).as_str().is_none_or(is_offset) {
        let advice = "write the zone as an offset such as \"+0100\", or use `local`, which follows daylight saving";
        return Err(EvaluatorError::EvaluationError(advice.to_owned()));
    }
    // It also rounds their hours the wrong way.
    if function == "fromMillis"
        && nth(args, 2).as_str().is_some_and(|zone| zone.starts_with('-') && !zone.ends_with("00"))
    {
        let advice = "an offset behind UTC must be in whole hours; use `local`, with the automation's `zone`";
        return Err(EvaluatorError::EvaluationError(advice.to_owned()));
    }
    // A picture such as `[Y,99999999]` asks for that many characters.
    let asks_for_width = |picture: &JValue| {
        let widths =
            picture.as_str().unwrap_or_default().split(',').skip(1).flat_map(|modifier| modifier.split('-').take(2));
        widths.map(|width| width.bytes().take_while(u8::is_ascii_digit).count()).any(|digits| digits > 4)
    };
    within(match function {
        "join" => length(first).saturating_mul(length(second)) <= MOST_BYTES,
        "replace" => length(first).saturating_mul(length(nth(args, 2))) <= 4 * MOST_BYTES,
        "pad" => args.iter().all(|arg| size(arg).abs() <= (MOST_BYTES / 4) as f64),
        "split" => length(first) <= MOST_ITEMS,
        "match" => length(first) <= MOST_MADE,
        "formatInteger" => {
            size(first).abs() < 1e7 || !second.as_str().is_some_and(|picture| picture.starts_with(['I', 'i']))
        }
        _ => !args.iter().any(asks_for_width),
    })
}

fn number(value: &JValue) -> HostFnResult {
    match value {
        JValue::Undefined => Ok(JValue::Undefined),
        JValue::String(text) if large::holds_one(text) => Ok(value.clone()),
        JValue::String(text)
            if text.len() > 15
                && let Some(Value::LargeInteger(digits)) = Value::number(text) =>
        {
            Ok(large::mark(&digits).into())
        }
        _ => Ok(numeric::number(value)?),
    }
}

/// Below, at or above 0. A large integer compares as the number that it is.
fn compare(left: &JValue, right: &JValue) -> HostFnResult {
    let as_number = |value: &JValue| value.as_f64().or_else(|| large::digits(value.as_str()?)?.parse().ok());
    let is_comparable = |value: &JValue| value.is_number() || value.is_string() || value.is_undefined();
    let order = match (as_number(left), as_number(right), left.as_str(), right.as_str()) {
        _ if (left.is_undefined() || right.is_undefined()) && is_comparable(left) && is_comparable(right) => {
            return Ok(JValue::Undefined);
        }
        // Two that `f64` cannot tell apart have the same sign, and their marks sort by size.
        (Some(one), Some(other), Some(left), Some(right)) if one == other => {
            if one < 0.0 {
                right.cmp(left)
            } else {
                left.cmp(right)
            }
        }
        (Some(one), Some(other), ..) => one.partial_cmp(&other).unwrap_or(Ordering::Equal),
        (None, None, Some(left), Some(right)) => left.encode_utf16().cmp(right.encode_utf16()),
        _ => {
            return Err(EvaluatorError::TypeError(format!(
                "{left} and {right} cannot be compared; both must be numbers or both text, and $number() turns text into a number"
            )));
        }
    };
    Ok(JValue::Number(f64::from(order as i8)))
}

/// The library's own takes quadratic time, in which it sees no limit.
fn distinct(value: &JValue) -> HostFnResult {
    let Some(items) = value.as_jarray() else { return Ok(value.clone()) };
    check_size(value)?;
    let mut seen = HashSet::new();
    let is_new = |item: &&JValue| {
        let mut json = serde_json::Value::from(*item);
        json.sort_all_objects();
        seen.insert(json.to_string())
    };
    Ok(JValue::Array(items.with_items(items.iter().filter(is_new).cloned().collect())))
}

/// Shared parts count each time that they appear, as they would when written out.
pub fn check_size(value: &JValue) -> Result<(), EvaluatorError> {
    fn spend(value: &JValue, left: &mut usize, depth: usize) -> Option<()> {
        *left = left.checked_sub(value.as_str().map_or(0, str::len) + 8).filter(|_| depth < MOST_DEPTH)?;
        match value {
            JValue::Array(items) => items.iter().try_for_each(|item| spend(item, left, depth + 1)),
            JValue::Object(fields) => fields.values().try_for_each(|field| spend(field, left, depth + 1)),
            _ => Some(()),
        }
    }
    within(spend(value, &mut { MOST_BYTES }, 0).is_some())
}

fn within(limit: bool) -> Result<(), EvaluatorError> {
    if limit {
        Ok(())
    } else {
        Err(EvaluatorError::EvaluationError("it makes a value past the limit of size or nesting".to_owned()))
    }
}
