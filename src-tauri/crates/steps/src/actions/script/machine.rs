//! QuickJS, on a thread of its own. All that a script does outside goes through one function, as JSON.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use filewright_base::{Error, Result, Value};
use rquickjs::context::EvalOptions;
use rquickjs::convert::Coerced;
use rquickjs::promise::MaybePromise;
use rquickjs::{Array, Ctx, Exception, Function, IntoJs, Object, Promise, Runtime};
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};
use ts_rs::TS;

use crate::making::Abandoned;

const MOST_MEMORY: usize = 256 << 20;
const MOST_STACK: usize = 1 << 20;
const MOST_CODE_BYTES: usize = 1 << 20;
const MOST_RESULT_BYTES: usize = 32 << 20;
const NAME: &str = "script";

/// A call in JSON, and where its answer goes.
pub type Caller = mpsc::Sender<(String, oneshot::Sender<Result<serde_json::Value>>)>;

pub struct Machine {
    pub variables: Vec<(&'static str, Value)>,
    pub caller: Caller,
    pub abandoned: Abandoned,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SyntaxMistake {
    pub message: String,
    /// From 1.
    pub line: u32,
}

impl From<SyntaxMistake> for Error {
    fn from(SyntaxMistake { message, line }: SyntaxMistake) -> Self {
        Self::refused(format!("line {line}: {message}"))
    }
}

pub fn check_syntax(code: &str) -> Result<(), SyntaxMistake> {
    let unplaced = |message: String| SyntaxMistake { message, line: 1 };
    if code.len() > MOST_CODE_BYTES {
        return Err(unplaced(format!("a script is limited to {} MB", MOST_CODE_BYTES >> 20)));
    }
    let (_, context) = start().map_err(|error| unplaced(error.message))?;
    // All of it is parsed before its first statement, which ends it.
    context.with(|ctx| match evaluate(&ctx, &format!("throw 0;{code}"), NAME).map_err(|error| (error, ctx.catch())) {
        Err((rquickjs::Error::Exception, thrown)) => match thrown.as_exception() {
            Some(error) => {
                Err(SyntaxMistake { message: error.message().unwrap_or_default(), line: line_of(error).unwrap_or(1) })
            }
            None => Ok(()),
        },
        Err((error, _)) => Err(unplaced(error.to_string())),
        Ok(_) => Ok(()),
    })
}

fn start() -> Result<(Runtime, rquickjs::Context)> {
    let failure = |error: rquickjs::Error| Error::failed(format!("JavaScript cannot start: {error}"));
    let runtime = Runtime::new().map_err(failure)?;
    runtime.set_memory_limit(MOST_MEMORY);
    runtime.set_max_stack_size(MOST_STACK);
    let context = rquickjs::Context::full(&runtime).map_err(failure)?;
    Ok((runtime, context))
}

fn evaluate<'js>(ctx: &Ctx<'js>, code: &str, name: &str) -> rquickjs::Result<rquickjs::Value<'js>> {
    let mut options = EvalOptions::default();
    // Users may `await` at the top. Their last value then comes in a promise, as `{value}`.
    (options.strict, options.promise, options.filename) = (false, name == NAME, Some(name.to_owned()));
    ctx.eval_with_options(code, options)
}

fn line_of(error: &Exception<'_>) -> Option<u32> {
    let stack = error.stack()?;
    stack.split_once(&format!("{NAME}:"))?.1.split(|char: char| !char.is_ascii_digit()).next()?.parse().ok()
}

impl Machine {
    pub fn run(self, code: &str) -> Result<Value> {
        let ((runtime, context), exit) = (start()?, Rc::new(Cell::new(None)));
        let (has_exited, abandoned) = (exit.clone(), self.abandoned.clone());
        // No script can catch an interruption.
        runtime.set_interrupt_handler(Some(Box::new(move || has_exited.get().is_some() || abandoned.is_so())));
        let unhandled = Rc::new(RefCell::new(Vec::new()));
        let noted = unhandled.clone();
        runtime.set_host_promise_rejection_tracker(Some(Box::new(move |ctx, _, thrown, is_handled| {
            let cause = thrown_in_words(&ctx, thrown);
            let mut noted = noted.borrow_mut();
            match noted.iter().position(|other| is_handled && *other == cause) {
                Some(index) => drop(noted.remove(index)),
                None => noted.extend((!is_handled).then_some(cause)),
            }
        })));
        let ended = context.with(|ctx| self.play(&ctx, code, exit.clone()).map_err(|error| in_words(&ctx, &error)));
        match (exit.get(), ended.and_then(|last| unhandled.take().into_iter().next().map_or(Ok(last), Err))) {
            (Some(0), _) | (None, Ok(None)) => Ok(Value::Null),
            (Some(code), _) => Err(Error::failed(format!("the script ended with Exit({code})"))),
            (None, Ok(Some(json))) if json.len() > MOST_RESULT_BYTES => Err(Error::failed(format!(
                "the script's last value is past the limit of {} MB",
                MOST_RESULT_BYTES >> 20
            ))),
            (None, Ok(Some(json))) => Value::from_json(json.as_bytes()),
            (None, Err(cause)) => Err(Error::failed(cause)),
        }
    }

    /// Gives the last value as JSON.
    fn play<'js>(self, ctx: &Ctx<'js>, code: &str, exit: Rc<Cell<Option<i32>>>) -> rquickjs::Result<Option<String>> {
        let Self { variables, caller, .. } = self;
        let has_exited = exit.clone();
        let call = move |ctx: Ctx<'js>, json: String| {
            let (sender, answer) = oneshot::channel();
            let sent = has_exited.get().is_none() && caller.blocking_send((json, sender)).is_ok();
            match sent.then(|| answer.blocking_recv().ok()).flatten().unwrap_or_else(|| Err(Error::stopping())) {
                Ok(json) => ctx.json_parse(json.to_string()),
                Err(error) => Err(Exception::throw_message(&ctx, &error.message)),
            }
        };
        let names: Vec<&str> = variables.iter().map(|(name, _)| *name).collect();
        let variable = move |ctx: Ctx<'js>, index: usize| {
            to_js(&ctx, variables.get(index).map_or(&Value::Null, |(_, value)| value))
        };
        let native = Object::new(ctx.clone())?;
        native.set("call", Function::new(ctx.clone(), call)?)?;
        native.set("variable", Function::new(ctx.clone(), variable)?)?;
        native.set("exit", Function::new(ctx.clone(), move |code: i32| exit.set(Some(code)))?)?;
        native.set("names", names)?;
        let set_up: Function<'js> = evaluate(ctx, include_str!("surface.js"), "Filewright")?.get()?;
        let as_json: Function<'js> = set_up.call((native,))?;
        let last: rquickjs::Value<'js> =
            evaluate(ctx, code, NAME)?.get::<Promise<'js>>()?.finish::<Object<'js>>()?.get("value")?;
        let last = MaybePromise::from_value(last).finish::<rquickjs::Value<'js>>()?;
        while ctx.drain_jobs().is_err() {}
        as_json.call((last,))
    }
}

fn to_js<'js>(ctx: &Ctx<'js>, value: &Value) -> rquickjs::Result<rquickjs::Value<'js>> {
    match value {
        Value::Null => Ok(rquickjs::Value::new_null(ctx.clone())),
        Value::Bool(truth) => truth.into_js(ctx),
        Value::Number(number) => number.into_js(ctx),
        // As a number, it would lose digits.
        Value::LargeInteger(text) => (**text).into_js(ctx),
        Value::Text(text) => text.as_str().into_js(ctx),
        Value::List(items) => {
            let array = Array::new(ctx.clone())?;
            items.iter().enumerate().try_for_each(|(index, item)| array.set(index, to_js(ctx, item)?))?;
            Ok(array.into_value())
        }
        Value::Object(fields) => {
            let object = Object::new(ctx.clone())?;
            let property = |value| rquickjs::object::Property::from(value).writable().enumerable().configurable();
            fields.iter().try_for_each(|(name, value)| object.prop(name.as_str(), property(to_js(ctx, value)?)))?;
            Ok(object.into_value())
        }
    }
}

fn in_words(ctx: &Ctx<'_>, error: &rquickjs::Error) -> String {
    match error {
        rquickjs::Error::Exception => thrown_in_words(ctx, ctx.catch()),
        rquickjs::Error::WouldBlock => "the script waits for a promise that nothing will settle".to_owned(),
        other => format!("the script failed: {other}"),
    }
}

fn thrown_in_words<'js>(ctx: &Ctx<'js>, thrown: rquickjs::Value<'js>) -> String {
    let as_json = || ctx.json_stringify(thrown.clone()).ok()??.to_string().ok();
    let plain = (thrown.is_object() && !thrown.is_error()).then(as_json).flatten();
    let said = plain.or_else(|| thrown.get::<Coerced<String>>().ok().map(|said| said.0));
    let limit = format!("is past its limit of {} MB of memory", MOST_MEMORY >> 20);
    let place = thrown.as_exception().and_then(line_of).map(|line| format!(" on line {line}")).unwrap_or_default();
    match said {
        // With no memory left, there may be none for the error either.
        _ if thrown.is_null() => format!("the script {limit}, or threw null"),
        Some(said) if said != "InternalError: out of memory" => {
            format!("the script failed{place}: {}", said.trim_start_matches("Error: "))
        }
        _ => format!("the script {limit}"),
    }
}
