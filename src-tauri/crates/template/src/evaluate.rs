//! Runs a compiled tree. JSONata's values are not `Send`, so they begin and end here.

use std::cell::Cell;

use filewright_base::Value;
use indexmap::IndexMap;
use jsonata_core::ast::AstNode;
use jsonata_core::evaluator::{Context, Evaluator, EvaluatorError, EvaluatorOptions, HostFnResult};
use jsonata_core::value::JValue;

use crate::mistake::without_code;
use crate::{guard, large};

const MOST_SECONDS: u64 = 5;
const MOST_CALL_DEPTH: usize = 3000;

thread_local! {
    static IDLE: Cell<Option<Box<Evaluator>>> = const { Cell::new(None) };
    static NOW: Cell<Option<i64>> = const { Cell::new(None) };
}

/// `None` when the expression yields nothing. An error is its cause, in words.
pub fn evaluate<'a>(
    tree: &AstNode,
    variables: impl Iterator<Item = (&'a str, Value)>,
    now: Option<i64>,
) -> Result<Option<Value>, String> {
    NOW.set(now);
    let input = JValue::object(variables.map(|(name, value)| (name.to_owned(), to_jsonata(&value))).collect());
    let run = || {
        let mut evaluator = IDLE.take().map_or_else(|| new_evaluator(eval), Ok)?;
        let output = evaluator.evaluate(tree, &input)?;
        // One that failed may hold the state of the failure, and is dropped.
        IDLE.set(Some(evaluator));
        guard::check_size(&output).map(|()| output)
    };
    // The library panics on a few odd arguments.
    let fault = || Err(EvaluatorError::EvaluationError("a function cannot work with its arguments".to_owned()));
    let output = filewright_base::catch_panic(run).unwrap_or_else(fault);
    guard::release();
    from_jsonata(&output.map_err(|error| in_words(&error))?)
}

fn new_evaluator(eval: fn(&[JValue]) -> HostFnResult) -> Result<Box<Evaluator>, EvaluatorError> {
    let options = EvaluatorOptions {
        timeout_ms: Some(MOST_SECONDS * 1000),
        max_stack_depth: Some(MOST_CALL_DEPTH),
        max_sequence_length: Some(guard::MOST_ITEMS),
        cancel: None,
    };
    let mut evaluator = Box::new(Evaluator::with_options(Context::new(), options));
    guard::register(&mut evaluator)?;
    evaluator.register_fn_override("eval", eval)?;
    // The library names it, and does not have it.
    evaluator.register_fn_override("random", |_: &[JValue]| Ok(JValue::Number(fastrand::f64())))?;
    evaluator.register_fn_override("millis", |_: &[JValue]| {
        Ok(NOW.get().map_or(JValue::Undefined, |now| JValue::Number(now as f64)))
    })?;
    Ok(evaluator)
}

/// The library's own `$eval` would run text without the guards.
fn eval(args: &[JValue]) -> HostFnResult {
    let Some(source) = args.first().and_then(JValue::as_str) else { return Ok(JValue::Undefined) };
    let expression: crate::Expression =
        source.parse().map_err(|mistake| EvaluatorError::EvaluationError(format!("in $eval, {mistake}")))?;
    let no_more = |_: &[JValue]| Err(EvaluatorError::EvaluationError("$eval cannot call $eval".to_owned()));
    new_evaluator(no_more)?.evaluate(expression.tree(), args.get(1).unwrap_or(&JValue::Undefined))
}

fn in_words(error: &EvaluatorError) -> String {
    match error.code() {
        Some("D1012") => format!("it ran past the limit of {MOST_SECONDS} seconds"),
        Some("D1011" | "U1001") => "it calls itself past the limit of depth".to_owned(),
        Some("D2014" | "D2015") => format!("it makes a list past the limit of {} items", guard::MOST_ITEMS),
        Some("T2001" | "T2002") => format!(
            "{}; turn text into a number with $number(), give an empty value a default with `?:`, and note that an integer of over 15 digits takes no arithmetic",
            large::unmark(without_code(error.message())).trim_end_matches('.')
        ),
        _ => large::unmark(without_code(error.message())),
    }
}

fn to_jsonata(value: &Value) -> JValue {
    match value {
        Value::Null => JValue::Null,
        Value::Bool(truth) => JValue::Bool(*truth),
        Value::Number(number) => JValue::Number(*number),
        Value::LargeInteger(digits) => large::mark(digits).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => JValue::array(items.iter().map(to_jsonata).collect()),
        Value::Object(object) => JValue::object(
            object.iter().map(|(name, value)| (name.to_string(), to_jsonata(value))).collect::<IndexMap<_, _>>(),
        ),
    }
}

fn from_jsonata(value: &JValue) -> Result<Option<Value>, String> {
    let plain = |text: &str| {
        if large::holds_one(text) { large::unmark(text).into() } else { filewright_base::Text::from(text) }
    };
    Ok(Some(match value {
        JValue::Undefined => return Ok(None),
        JValue::Null => Value::Null,
        JValue::Bool(truth) => Value::Bool(*truth),
        JValue::Number(number) if number.is_finite() => Value::Number(*number),
        JValue::Number(_) => return Err("it yields a number that is not finite, as a division by zero does".to_owned()),
        JValue::String(text) => {
            large::digits(text).map_or_else(|| Value::Text(plain(text)), |digits| Value::LargeInteger(digits.into()))
        }
        JValue::Array(items) => {
            Value::List(items.iter().filter_map(|item| from_jsonata(item).transpose()).collect::<Result<_, _>>()?)
        }
        JValue::Object(fields) => {
            let field = |(name, value): (&String, &JValue)| {
                Some(from_jsonata(value).transpose()?.map(|value| (plain(name), value)))
            };
            Value::object(fields.iter().filter_map(field).collect::<Result<Vec<_>, _>>()?)
        }
        _ => return Err("it yields a function, not a value".to_owned()),
    }))
}
