//! jsonata-core limits time and depth, but little else, and it knows no large integers. So the tree is rewritten to
//! pass what could grow, or be misread, through the functions of [`crate::guard`].

use jsonata_core::ast::{AstNode, BinaryOp};
use jsonata_core::parser;
use jsonata_core::value::with_stack;

use crate::guard::{CALL, COMPARE, COUNTED, DISTINCT, NUMBER, OBJECT, RANGE, TEXT};
use crate::tree::children;

#[rustfmt::skip]
const TEXT_FUNCTIONS: &[&str] = &[
    "base64encode", "contains", "encodeUrl", "encodeUrlComponent", "join", "length", "lowercase", "match", "pad",
    "replace", "split", "string", "substring", "substringAfter", "substringBefore", "trim", "uppercase",
];
const OF_ONE_VALUE: &[&str] = &[
    "base64encode",
    "encodeUrl",
    "encodeUrlComponent",
    "length",
    "lowercase",
    "number",
    "string",
    "trim",
    "uppercase",
];
/// One call of these can make far more than it is given. Each has the arguments that it needs without the context.
const AMPLIFIERS: &[(&str, usize)] =
    &[("formatInteger", 2), ("fromMillis", 1), ("join", 1), ("match", 2), ("pad", 2), ("replace", 3), ("split", 2)];

pub struct Rewriter<'a> {
    /// Whether the expression binds this `$name` itself, so that it is not the built-in function.
    pub is_bound: &'a dyn Fn(&str) -> bool,
}

impl Rewriter<'_> {
    pub fn rewrite(&self, node: &mut AstNode) {
        with_stack(|| self.visit(node));
    }

    fn visit(&self, node: &mut AstNode) {
        match node {
            // `a ~> $f(b)` is `$f(a, b)`.
            AstNode::Binary { op: BinaryOp::ChainPipe, lhs, rhs } if matches!(&**rhs, AstNode::Function { name, args, .. } if self.is_guarded(name, args)) =>
            {
                if let AstNode::Function { args, .. } = &mut **rhs {
                    args.insert(0, take(lhs));
                }
                *node = take(rhs);
                self.rewrite(node);
            }
            // The library's reads the clock, and takes no picture.
            AstNode::Function { name, args, .. } if name == "now" && !(self.is_bound)(name) => {
                args.insert(0, call("millis", Vec::new()));
                *node = call("fromMillis", std::mem::take(args));
                self.rewrite(node);
            }
            AstNode::Function { name, args, .. } if self.is_guarded(name, args) => {
                args.iter_mut().for_each(|arg| self.rewrite(arg));
                *node = guarded_call(std::mem::take(name), std::mem::take(args));
            }
            // Passed around as a value, a function must take its guard along.
            AstNode::Variable(name)
                if (name == "pad" || OF_ONE_VALUE.contains(&name.as_str())) && !(self.is_bound)(name) =>
            {
                let parameters = if name == "pad" { "$text, $width, $with" } else { "$value" };
                if let Ok(function) = parser::parse(&format!("function({parameters}) {{${name}({parameters})}}")) {
                    *node = function;
                    self.rewrite(node);
                }
            }
            AstNode::Binary { op: BinaryOp::Concatenate, .. } => {
                self.operands(node);
                wrap(node, TEXT);
            }
            AstNode::Binary { op: BinaryOp::ColonEqual, rhs, .. } => self.rewrite(rhs),
            _ => {
                children(node).into_iter().for_each(|child| self.rewrite(child));
                guard_result(node);
            }
        }
    }

    fn is_guarded(&self, name: &str, args: &[AstNode]) -> bool {
        let is_listed = TEXT_FUNCTIONS.contains(&name) || AMPLIFIERS.iter().any(|(own, _)| *own == name);
        (is_listed || ["number", "distinct", "eval"].contains(&name))
            && !(self.is_bound)(name)
            && !args.contains(&AstNode::Placeholder)
    }

    fn operands(&self, node: &mut AstNode) {
        match node {
            AstNode::Binary { op: BinaryOp::Concatenate, lhs, rhs } => {
                with_stack(|| self.operands(lhs));
                with_stack(|| self.operands(rhs));
            }
            AstNode::String(_) => {}
            _ => {
                self.rewrite(node);
                wrap(node, TEXT);
            }
        }
    }
}

fn guard_result(node: &mut AstNode) {
    use BinaryOp::{GreaterThan, GreaterThanOrEqual, LessThan, LessThanOrEqual};
    match node {
        AstNode::Array(items) => items
            .iter_mut()
            .filter(|item| matches!(item, AstNode::Variable(name) if !name.is_empty()))
            .for_each(|item| wrap(item, COUNTED)),
        // Counting the object through its first name leaves its values as they are.
        AstNode::Object(pairs) => pairs.iter_mut().take(1).for_each(|(name, _)| wrap(name, OBJECT)),
        AstNode::Binary { op: BinaryOp::Range, lhs, rhs } => **rhs = call(RANGE, vec![AstNode::clone(lhs), take(rhs)]),
        AstNode::Binary { op: LessThan | LessThanOrEqual | GreaterThan | GreaterThanOrEqual, lhs, rhs } => {
            **lhs = call(COMPARE, vec![take(lhs), std::mem::replace(rhs, AstNode::Number(0.0))]);
        }
        _ => {}
    }
}

fn guarded_call(name: String, mut args: Vec<AstNode>) -> AstNode {
    let (context, amplifier) = (AstNode::Variable(String::new()), AMPLIFIERS.iter().find(|(own, _)| *own == name));
    match amplifier.map_or(1, |(_, needed)| *needed) {
        _ if name == "eval" && args.len() == 1 => args.push(context),
        needed if args.len() + 1 == needed && name != "join" && name != "distinct" => args.insert(0, context),
        _ => {}
    }
    let is_text = TEXT_FUNCTIONS.contains(&name.as_str());
    // A later argument may be a function or a pattern, which cannot pass through a guard.
    let is_data = |(place, arg): &(usize, &mut AstNode)| *place == 0 || matches!(arg, AstNode::Path { .. });
    args.iter_mut().enumerate().filter(|arg| is_text && is_data(arg)).for_each(|(_, arg)| wrap(arg, TEXT));
    let mut node = match name.as_str() {
        "number" => call(NUMBER, args),
        "distinct" => call(DISTINCT, args),
        _ if amplifier.is_none() => call(&name, args),
        _ => {
            let variables: Vec<AstNode> = (0..args.len()).map(|index| AstNode::Variable(format!(" {index}"))).collect();
            let bind = |(variable, arg): (&AstNode, AstNode)| AstNode::Binary {
                op: BinaryOp::ColonEqual,
                lhs: Box::new(variable.clone()),
                rhs: Box::new(arg),
            };
            let mut block: Vec<AstNode> = variables.iter().zip(args).map(bind).collect();
            block.extend([
                call(CALL, [vec![AstNode::String(name.clone())], variables.clone()].concat()),
                call(&name, variables),
            ]);
            AstNode::Block(block)
        }
    };
    if is_text || amplifier.is_some() {
        wrap(&mut node, TEXT);
    }
    node
}

fn take(node: &mut AstNode) -> AstNode {
    std::mem::replace(node, AstNode::Null)
}

fn wrap(node: &mut AstNode, function: &str) {
    *node = call(function, vec![take(node)]);
}

fn call(name: &str, args: Vec<AstNode>) -> AstNode {
    AstNode::Function { name: name.to_owned(), args, is_builtin: true }
}
