//! Finds what an expression names, so that a wrong name is caught before it quietly yields nothing.

use std::collections::HashMap;
use std::sync::Arc;

use filewright_base::{Text, Value};

use jsonata_core::ast::{AstNode, BinaryOp, Stage};
use jsonata_core::value::with_stack;

use crate::tree::children;

/// The names that lead from the top to a value. `None` where the value is computed.
type Path = Option<Vec<String>>;

#[derive(Debug, PartialEq)]
pub struct Reference {
    pub path: Vec<String>,
    /// Inside `$exists` or before `??`, where absence is expected.
    pub optional: bool,
}

#[derive(Debug, Default)]
pub struct References {
    pub paths: Vec<Reference>,
    /// Whether the expression can reach variables that it does not name, as `$keys($)` does.
    pub reaches_all: bool,
    /// For each variable named, the members that are used of it. `None` when it is used whole.
    pub members: HashMap<String, Option<Arc<[Text]>>>,
    /// Each `$name` that is read or called.
    pub dollars: Vec<String>,
    /// Each `$name` that the expression binds, and the path that it stands for.
    pub bound: HashMap<String, Path>,
    pub regexes: Vec<String>,
    pub large_numbers: Vec<f64>,
    optional: bool,
}

impl References {
    pub fn of(tree: &mut AstNode) -> Self {
        let mut found = Self::default();
        found.value(tree, &Some(Vec::new()));
        found
    }

    /// Visits a node whose value is used whole.
    fn value(&mut self, node: &mut AstNode, context: &Path) -> Path {
        let path = with_stack(|| self.visit(node, context));
        self.use_whole(&path);
        path
    }

    fn use_whole(&mut self, path: &Path) {
        match path.as_deref() {
            Some([]) => self.reaches_all = true,
            Some([variable]) => drop(self.members.insert(variable.clone(), None)),
            _ => {}
        }
    }

    fn name(&mut self, path: &[String]) {
        let [variable, rest @ ..] = path else { return };
        let members = self.members.entry(variable.clone()).or_insert_with(|| Some([].into()));
        if let (Some(members), [member]) = (members, rest)
            && members.iter().all(|known| known != member)
        {
            *members = members.iter().cloned().chain([member.into()]).collect();
        }
        self.paths.push(Reference { path: path.to_vec(), optional: self.optional });
    }

    fn optional_value(&mut self, node: &mut AstNode, context: &Path) {
        let before = std::mem::replace(&mut self.optional, true);
        self.value(node, context);
        self.optional = before;
    }

    fn visit(&mut self, node: &mut AstNode, context: &Path) -> Path {
        match node {
            AstNode::Name(name) => {
                let path = [context.as_deref()?, std::slice::from_ref(name)].concat();
                self.name(&path);
                return Some(path);
            }
            AstNode::ParentVariable(_) => return Some(Vec::new()),
            AstNode::Variable(name) => {
                return match name.as_str() {
                    "" => context.clone(),

                    _ => {
                        self.dollars.push(name.clone());
                        // A function that is passed around may be called on any context.
                        self.reaches_all |= !self.bound.contains_key(name);
                        self.bound.get(name).cloned().flatten()
                    }
                };
            }
            AstNode::Path { steps } => {
                let mut context = context.clone();
                for step in steps {
                    let reached = self.visit(&mut step.node, &context);
                    self.bound.extend(step.index_var.iter().chain(&step.focus).map(|name| (name.clone(), None)));
                    // After `@$name` the path goes on from where it was.
                    self.reaches_all |= step.focus.is_some();
                    context = if step.focus.is_some() { None } else { reached };
                    for stage in &mut step.stages {
                        match stage {
                            Stage::Filter(filter) => drop(self.value(filter, &context)),
                            Stage::Index(name) => drop(self.bound.insert(name.clone(), None)),
                            Stage::KeepArray => {}
                        }
                    }
                }
                return context;
            }
            AstNode::Block(items) => return items.iter_mut().fold(None, |_, item| self.value(item, context)),
            AstNode::Binary { op: BinaryOp::ColonEqual, lhs, rhs } => {
                let path = self.value(rhs, context);
                if let AstNode::Variable(name) = &**lhs {
                    self.bound.insert(name.clone(), path);
                }
            }
            AstNode::Binary { op: BinaryOp::Coalesce, lhs, rhs } => {
                self.optional_value(lhs, context);
                self.value(rhs, context);
            }
            AstNode::Function { name, args, .. } => {
                self.dollars.push(name.clone());
                let takes_context =
                    args.is_empty() || args.len() == 1 && ["each", "eval", "lookup", "sift"].contains(&name.as_str());
                if takes_context {
                    self.use_whole(context);
                }
                match (name.as_str(), &mut args[..]) {
                    ("exists", [value]) => self.optional_value(value, context),
                    ("map" | "filter" | "single", [list, AstNode::Lambda { params, body, .. }]) => {
                        let item = self.value(list, context);
                        self.function(params, item, body, context);
                    }
                    (_, args) => args.iter_mut().for_each(|arg| drop(self.value(arg, context))),
                }
            }
            AstNode::Lambda { params, body, .. } => self.function(params, None, body, context),
            AstNode::Sort { .. } | AstNode::ObjectTransform { .. } => {
                let sorts = matches!(node, AstNode::Sort { .. });
                let mut parts = children(node).into_iter();
                let input = self.value(parts.next()?, context);
                parts.for_each(|part| drop(self.value(part, &input)));
                return input.filter(|_| sorts);
            }
            AstNode::Transform { .. } => children(node).into_iter().for_each(|part| drop(self.value(part, &None))),
            AstNode::Wildcard | AstNode::Descendant => self.use_whole(context),
            AstNode::Number(number) if number.abs() > Value::MAX_EXACT as f64 => self.large_numbers.push(*number),
            AstNode::Parent(_) => self.reaches_all = true,
            AstNode::Regex { pattern, .. } => self.regexes.push(pattern.clone()),
            _ => children(node).into_iter().for_each(|child| drop(self.value(child, context))),
        }
        None
    }

    fn function(&mut self, params: &[String], mut first: Path, body: &mut AstNode, context: &Path) {
        self.bound.extend(params.iter().map(|name| (name.clone(), first.take())));
        self.value(body, context);
        // Outside the function, the same names may stand for something else.
        self.bound.extend(params.iter().map(|name| (name.clone(), None)));
    }
}
