//! `{{ }}` and JSONata: check, compile, render. No I/O.

mod evaluate;
mod expression;
mod guard;
mod large;
mod mistake;
mod names;
mod plain;
mod references;
mod rewrite;
mod template;
#[cfg(test)]
mod tests;
mod tree;

pub use expression::{Columns, Expression, Variables};
pub use mistake::Mistake;
pub use names::{FUNCTIONS, Names};
pub use template::{Part, Template};
