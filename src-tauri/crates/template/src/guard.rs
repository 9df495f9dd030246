//! jsonata-core limits time, depth and the length of lists, but not the size of text, and it knows no large integers.
//! So the tree is rewritten to pass such values through the functions here.

use std::cell::RefCell;
use std::rc::Rc;

use filewright_base::Value;
use jsonata_core::ast::{AstNode, BinaryOp};
use jsonata_core::evaluator::{Evaluator, EvaluatorError, HostFnResult};
use jsonata_core::functions::numeric;
use jsonata_core::parser;
use jsonata_core::value::{JValue, with_stack};

use crate::large;
use crate::tree::children;

/// The most that one value may hold, and all the long texts of one evaluation together.
const MOST_BYTES: usize = 256 << 20;
pub const MOST_ITEMS: usize = 5_000_000;
const MOST_DEPTH: usize = 256;
const LONG_TEXT: usize = 64;

// The space keeps these names out of users' reach.
const TEXT: &str = " text";
const COUNTED: &str = " counted";
const WIDTH: &str = " width";
const NUMBER: &str = " number";
const PRODUCT: &str = " product";

#[rustfmt::skip]
const TEXT_FUNCTIONS: &[&str] = &[
    "base64encode", "contains", "encodeUrl", "encodeUrlComponent", "join", "length", "lowercase", "match", "pad",
    "replace", "split", "string", "substring", "substringAfter", "substringBefore", "trim", "uppercase",
];

thread_local! {
    /// The long texts that this evaluation has met, and their bytes.
    static LONG_TEXTS: RefCell<(Vec<Rc<str>>, usize)> = const { RefCell::new((Vec::new(), 0)) };
}

pub fn rewrite(node: &mut AstNode) {
    if let AstNode::Binary { op: BinaryOp::ChainPipe, lhs, rhs } = node
        && matches!(**rhs, AstNode::Function { .. })
    {
        // The call takes its first argument from the pipe, so it must stay where it is.
        with_stack(|| rewrite(lhs));
        if rewrite_call(rhs, true) {
            wrap(lhs, TEXT);
            wrap(node, TEXT);
        }
        return;
    }
    match node {
        AstNode::Function { .. } => {
            if rewrite_call(node, false) {
                check_product(node);
                wrap(node, TEXT);
            }
        }
        AstNode::Binary { op: BinaryOp::Concatenate, .. } => {
            rewrite_operands(node);
            wrap(node, TEXT);
        }
        // Passed around as a value, `$pad` must take its guard along.
        AstNode::Variable(name) if name == "pad" => {
            if let Ok(function) = parser::parse("function($text, $width, $with) {$pad($text, $width, $with)}") {
                *node = function;
                rewrite(node);
            }
        }
        AstNode::Binary { op: BinaryOp::ColonEqual, rhs, .. } => with_stack(|| rewrite(rhs)),
        AstNode::Array(items) => items.iter_mut().for_each(|item| {
            with_stack(|| rewrite(item));
            if matches!(item, AstNode::Variable(name) if !name.is_empty()) {
                wrap(item, COUNTED);
            }
        }),
        _ => children(node).into_iter().for_each(|child| with_stack(|| rewrite(child))),
    }
}

/// Returns whether the function works on text.
fn rewrite_call(call: &mut AstNode, piped: bool) -> bool {
    let AstNode::Function { name, args, .. } = call else { return false };
    args.iter_mut().for_each(|arg| with_stack(|| rewrite(arg)));
    let given = args.len() + usize::from(piped);
    let mut values = args.iter_mut().filter(|arg| **arg != AstNode::Placeholder);
    match name.as_str() {
        "pad" => values.for_each(|arg| wrap(arg, WIDTH)),
        "number" | "eval" => {
            if given == usize::from(name == "eval") {
                args.push(AstNode::Variable(String::new()));
            }
            if name == "number" {
                NUMBER.clone_into(name);
            }
        }
        name if TEXT_FUNCTIONS.contains(&name) && !piped => values.next().into_iter().for_each(|arg| wrap(arg, TEXT)),
        _ => {}
    }
    TEXT_FUNCTIONS.contains(&name.as_str())
}

fn rewrite_operands(node: &mut AstNode) {
    match node {
        AstNode::Binary { op: BinaryOp::Concatenate, lhs, rhs } => {
            with_stack(|| rewrite_operands(lhs));
            with_stack(|| rewrite_operands(rhs));
        }
        AstNode::String(_) => {}
        AstNode::Path { steps }
            if steps.iter().all(|step| matches!(step.node, AstNode::Name(_)) && step.stages.is_empty()) => {}
        _ => {
            rewrite(node);
            wrap(node, TEXT);
        }
    }
}

/// `$join` and `$replace` can make text as long as the product of two arguments, in one call.
fn check_product(call: &mut AstNode) {
    let AstNode::Function { name, args, .. } = call else { return };
    let factor = match (name.as_str(), args.len()) {
        _ if args.contains(&AstNode::Placeholder) => return,
        ("join", 2) => 1,
        ("replace", 3..) => 2,
        _ => return,
    };
    let variables = [" first", " second"].map(|name| AstNode::Variable(name.to_owned()));
    let mut block = Vec::new();
    for (place, variable) in [0, factor].into_iter().zip(&variables) {
        let rhs = Box::new(std::mem::replace(&mut args[place], variable.clone()));
        block.push(AstNode::Binary { op: BinaryOp::ColonEqual, lhs: Box::new(variable.clone()), rhs });
    }
    block.extend([host_call(PRODUCT, variables.into()), std::mem::replace(call, AstNode::Null)]);
    *call = AstNode::Block(block);
}

fn wrap(node: &mut AstNode, function: &str) {
    *node = host_call(function, vec![std::mem::replace(node, AstNode::Null)]);
}

fn host_call(name: &str, args: Vec<AstNode>) -> AstNode {
    AstNode::Function { name: name.to_owned(), args, is_builtin: true }
}

pub fn register(evaluator: &mut Evaluator) -> Result<(), EvaluatorError> {
    let unary = |function: fn(&JValue) -> HostFnResult| {
        move |args: &[JValue]| function(args.first().unwrap_or(&JValue::Undefined))
    };
    evaluator.register_fn(TEXT, unary(text))?;
    evaluator.register_fn(COUNTED, unary(counted))?;
    evaluator.register_fn(WIDTH, unary(width))?;
    evaluator.register_fn(NUMBER, unary(number))?;
    evaluator.register_fn(PRODUCT, |args: &[JValue]| match args.iter().map(length).fold(1, usize::saturating_mul) {
        bytes if bytes > 4 * MOST_BYTES => Err(too_large()),
        _ => Ok(JValue::Null),
    })
}

/// Ends an evaluation.
pub fn release() {
    LONG_TEXTS.take();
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
    LONG_TEXTS.with_borrow_mut(|(texts, bytes)| {
        texts.push(text.clone());
        *bytes += text.len();
        if *bytes > MOST_BYTES + MOST_BYTES / 2 {
            texts.sort_unstable_by_key(|text| text.as_ptr());
            texts.dedup_by_key(|text| text.as_ptr());
            texts.retain(|text| Rc::strong_count(text) > 1);
            *bytes = texts.iter().map(|text| text.len()).sum();
            return if *bytes > MOST_BYTES { Err(too_large()) } else { Ok(()) };
        }
        Ok(())
    })
}

fn width(value: &JValue) -> HostFnResult {
    match value {
        JValue::Number(width) if width.abs() > (MOST_BYTES / 4) as f64 => Err(too_large()),
        _ => text(value),
    }
}

fn counted(value: &JValue) -> HostFnResult {
    match value {
        JValue::Array(items) if items.len() > MOST_ITEMS => Err(too_large()),
        _ => Ok(value.clone()),
    }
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

fn length(value: &JValue) -> usize {
    value.as_str().map(str::len).or(value.as_array().map(Vec::len)).unwrap_or(1)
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
    spend(value, &mut { MOST_BYTES }, 0).ok_or_else(too_large)
}

fn too_large() -> EvaluatorError {
    EvaluatorError::EvaluationError(format!(
        "it makes a value past the limit of {} MB, {MOST_ITEMS} items or {MOST_DEPTH} levels",
        MOST_BYTES >> 20
    ))
}
