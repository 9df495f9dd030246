//! Most expressions only pick values, compare them, do sums or change their case. Those are worked out here, several times as
//! fast as by the library, which takes over at the first value that is not as expected.

use std::collections::HashSet;
use std::sync::Arc;

use filewright_base::{Text, Value};
use jsonata_core::ast::{AstNode, BinaryOp};

use crate::Variables;

const MOST_DEPTH: usize = 32;
const MOST_JOINED_BYTES: usize = 4096;

pub enum Plain {
    Literal(Value),
    Path(Vec<String>),
    Object(Arc<[Text]>, Vec<Plain>),
    Call(fn(Value) -> Option<Value>, Box<Plain>),
    Binary(BinaryOp, Box<[Plain; 2]>),
    Choice(Box<[Plain; 3]>),
}

impl Plain {
    pub fn of(tree: &AstNode) -> Option<Self> {
        Self::at_depth(tree, 0)
    }

    fn at_depth(node: &AstNode, depth: usize) -> Option<Self> {
        let inner = |node: &AstNode| Self::at_depth(node, depth + 1);
        Some(match node {
            _ if depth > MOST_DEPTH => return None,
            AstNode::String(text) => Self::Literal(text.as_str().into()),
            AstNode::Number(number) => Self::Literal(Value::Number(*number)),
            AstNode::Boolean(truth) => Self::Literal(Value::Bool(*truth)),
            AstNode::Path { steps } => {
                let names = steps.iter().map(|step| match &step.node {
                    AstNode::Name(name) if step.stages.is_empty() && !step.is_tuple => Some(name.clone()),
                    _ => None,
                });
                Self::Path(names.collect::<Option<_>>()?)
            }
            AstNode::Object(pairs) => {
                Self::Object(keys(node)?, pairs.iter().map(|(_, value)| inner(value)).collect::<Option<_>>()?)
            }
            AstNode::Block(nodes) if nodes.len() == 1 => inner(&nodes[0])?,
            AstNode::Function { name, args, is_builtin: true } if args.len() == 1 => {
                Self::Call(function(name)?, Box::new(inner(&args[0])?))
            }
            AstNode::Binary { op, lhs, rhs } => Self::Binary(*op, Box::new([inner(lhs)?, inner(rhs)?])),
            AstNode::Conditional { condition, then_branch, else_branch: Some(else_branch) } => {
                Self::Choice(Box::new([inner(condition)?, inner(then_branch)?, inner(else_branch)?]))
            }
            _ => return None,
        })
    }

    /// `None` where JSONata would do more, as it does in a list, or would fail.
    pub fn value(&self, variables: &dyn Variables) -> Option<Value> {
        match self {
            Self::Literal(value) => Some(value.clone()),
            Self::Path(path) => {
                let (variable, members) = path.split_first()?;
                members.iter().try_fold(&variables.get(variable)?, |value, member| value.get(member)).cloned()
            }
            Self::Object(names, fields) => Some(Value::record(
                names.clone(),
                fields.iter().map(|field| field.value(variables)).collect::<Option<_>>()?,
            )),
            Self::Call(function, argument) => function(argument.value(variables)?),
            Self::Binary(op, sides) => binary(*op, sides[0].value(variables)?, sides[1].value(variables)?),
            Self::Choice(parts) => match parts[0].value(variables)? {
                Value::Bool(holds) => parts[if holds { 1 } else { 2 }].value(variables),
                _ => None,
            },
        }
    }
}

/// Those of an object that spells each out, and none twice.
pub fn keys(node: &AstNode) -> Option<Arc<[Text]>> {
    let AstNode::Object(pairs) = node else { return None };
    let key = |(key, _): &(AstNode, AstNode)| if let AstNode::String(key) = key { Some(Text::from(key)) } else { None };
    let keys: Arc<[Text]> = pairs.iter().map(key).collect::<Option<_>>()?;
    (keys.iter().collect::<HashSet<_>>().len() == keys.len()).then_some(keys)
}

fn function(name: &str) -> Option<fn(Value) -> Option<Value>> {
    fn ascii(value: Value) -> Option<Text> {
        if let Value::Text(text) = value { Some(text).filter(|text| text.is_ascii()) } else { None }
    }

    Some(match name {
        "number" => |value| match value {
            Value::Text(text) if is_short_decimal(&text) => text.parse().ok().map(Value::Number),
            value => matches!(value, Value::Number(_)).then_some(value),
        },
        "string" => |value| matches!(value, Value::Text(_)).then_some(value),
        "lowercase" => |value| Some(Value::Text(ascii(value)?.to_ascii_lowercase())),
        "uppercase" => |value| Some(Value::Text(ascii(value)?.to_ascii_uppercase())),
        "length" => |value| Some(Value::Number(ascii(value)?.len() as f64)),
        "count" => |value| if let Value::List(items) = value { Some(Value::Number(items.len() as f64)) } else { None },
        _ => return None,
    })
}

fn is_short_decimal(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.len() <= 15 && text.strip_prefix('-').unwrap_or(text).splitn(2, '.').all(is_digits)
}

fn binary(op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    use BinaryOp::*;
    let number = |number: f64| number.is_finite().then_some(Value::Number(number));
    let order = match (op, &left, &right) {
        (Add, Value::Number(left), Value::Number(right)) => return number(left + right),
        (Subtract, Value::Number(left), Value::Number(right)) => return number(left - right),
        (Multiply, Value::Number(left), Value::Number(right)) => return number(left * right),
        (Divide, Value::Number(left), Value::Number(right)) => return number(left / right),
        (And, Value::Bool(left), Value::Bool(right)) => return Some(Value::Bool(*left && *right)),
        (Or, Value::Bool(left), Value::Bool(right)) => return Some(Value::Bool(*left || *right)),
        (Concatenate, Value::Text(left), Value::Text(right)) if left.len() + right.len() <= MOST_JOINED_BYTES => {
            return Some(Value::Text(left.clone() + right));
        }
        (_, Value::Number(left), Value::Number(right)) => left.partial_cmp(right)?,
        (Equal | NotEqual, Value::Text(left), Value::Text(right)) => left.cmp(right),
        (_, Value::Text(left), Value::Text(right)) if left.is_ascii() && right.is_ascii() => left.cmp(right),
        _ => return None,
    };
    Some(Value::Bool(match op {
        Equal => order.is_eq(),
        NotEqual => order.is_ne(),
        LessThan => order.is_lt(),
        LessThanOrEqual => order.is_le(),
        GreaterThan => order.is_gt(),
        GreaterThanOrEqual => order.is_ge(),
        _ => return None,
    }))
}
