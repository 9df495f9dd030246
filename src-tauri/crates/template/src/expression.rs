use std::fmt::{self, Debug, Display};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use filewright_base::{Code, Error, Result, Text, Value, words};
use jsonata_core::ast::AstNode;
use jsonata_core::{functions, parser};
use regex::Regex;

use crate::plain::{self, Plain};
use crate::references::References;
use crate::rewrite::Rewriter;
use crate::{FUNCTIONS, Mistake, Names, evaluate};

const MOST_SOURCE_BYTES: usize = 64 << 10;

/// The values that an expression can name. Only those that it uses are asked for.
pub trait Variables {
    fn names(&self) -> &[&'static str];

    fn get(&self, name: &str) -> Option<Value>;

    fn columns(&self) -> Option<Columns<'_>> {
        None
    }

    /// What `$now()` and `$millis()` give, in milliseconds.
    fn now(&self) -> Option<i64> {
        None
    }

    /// Why there is no value at this path, where going on without one would give a wrong result.
    fn lacks(&self, _path: &[String]) -> Option<&'static str> {
        None
    }

    /// Whether the value at this path is one that a dry run cannot know.
    fn is_unknown(&self, _path: &[String]) -> bool {
        false
    }
}

/// The columns of the table being read, and the path under which its records are.
pub struct Columns<'a> {
    pub under: &'a [&'a str],
    pub names: &'a [Text],
}

/// Compiled JSONata. Cheap to clone.
#[derive(Clone)]
pub struct Expression(Arc<Compiled>);

struct Compiled {
    source: String,
    tree: AstNode,
    references: References,
    plain: Option<Plain>,
    keys: Option<Arc<[Text]>>,
}

filewright_base::text_field!(Expression, "A JSONata expression, without {{ }}.");

impl FromStr for Expression {
    type Err = Mistake;

    fn from_str(source: &str) -> Result<Self, Mistake> {
        if source.len() > MOST_SOURCE_BYTES {
            let message = format!("the expression is past the limit of {} KB", MOST_SOURCE_BYTES >> 10);
            return Err(Mistake::new(source, 0..source.len(), message));
        }
        let mut tree = parser::parse(source).map_err(|error| Mistake::syntax(source, &error))?;
        let (references, plain) = (References::of(&mut tree), Plain::of(&tree));
        let keys = plain::keys(&tree);
        check_literals(source, &references)?;
        Rewriter { is_bound: &|name| references.bound.contains_key(name) }.rewrite(&mut tree);
        Ok(Self(Arc::new(Compiled { source: source.to_owned(), tree, references, plain, keys })))
    }
}

fn check_literals(source: &str, references: &References) -> Result<(), Mistake> {
    for pattern in &references.regexes {
        if let Err(error) = functions::string::build_regex(pattern, "") {
            let said = error.to_string();
            let cause = said.rsplit("error: ").next().unwrap_or_default();
            return Err(Mistake::at_word(
                source,
                &format!("/{pattern}/"),
                format!("the regular expression is wrong: {cause}"),
            ));
        }
    }
    static DIGITS: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\b[0-9]{16,}\b").ok());
    let spelt =
        |number: &f64| DIGITS.as_ref()?.find_iter(source).find(|digits| digits.as_str().parse() == Ok(number.abs()));
    match references.large_numbers.iter().find_map(spelt) {
        Some(digits) => {
            let message = format!("this number would lose digits; write $number(\"{}\")", digits.as_str());
            Err(Mistake::new(source, digits.range(), message))
        }
        None => Ok(()),
    }
}

impl Expression {
    /// Finds the first variable or function that does not exist.
    pub fn check(&self, names: &Names) -> Result<(), Mistake> {
        let Compiled { source, references, .. } = &*self.0;
        let known = FUNCTIONS.iter().map(|(name, _)| *name).chain(references.bound.keys().map(String::as_str));
        if let Some(name) = references.dollars.iter().find(|name| known.clone().all(|known| known != *name)) {
            let (wrong, hint) = (format!("${name}"), known.map(|name| format!("${name}")).chain(names.all()));
            return Err(Mistake::at_word(
                source,
                &wrong,
                format!("there is no function `{wrong}`{}", words::hint(&wrong, hint)),
            ));
        }
        let unknown = references.paths.iter().find_map(|found| Some(&found.path[..names.first_unknown(&found.path)?]));
        let Some(path @ [.., last]) = unknown else { return Ok(()) };
        let (wrong, prefix) =
            (path.join("."), path[..path.len() - 1].iter().map(|name| format!("{name}.")).collect::<String>());
        let hint = words::hint(&wrong, names.all().filter(|name| name.starts_with(&prefix)));
        let word = if source.contains(&wrong) { &wrong } else { last };
        Err(Mistake::at_word(source, word, format!("there is no variable `{wrong}`{hint}")))
    }

    /// `None` when the expression yields nothing.
    pub fn evaluate(&self, variables: &dyn Variables) -> Result<Option<Value>> {
        self.check_columns(variables)?;
        if let Some(found) = self.0.references.paths.iter().find(|found| variables.is_unknown(&found.path)) {
            return Err(Error::new(Code::Unknown, format!("`{}` is known only in a real run", found.path.join("."))));
        }
        let mut required = self.0.references.paths.iter().filter(|found| !found.optional);
        if let Some(cause) = required.find_map(|found| variables.lacks(&found.path)) {
            return Err(self.failure(&format!("failed: {cause}")));
        }
        if let Some(value) = self.0.plain.as_ref().and_then(|plain| plain.value(variables)) {
            return Ok(Some(value));
        }
        let used = variables.names().iter().filter_map(|name| Some((*name, self.used_part(name, variables)?)));
        evaluate::evaluate(&self.0.tree, used, variables.now())
            .map_err(|cause| self.failure(&format!("failed: {cause}")))
    }

    /// Like [`Self::evaluate`], where nothing is a failure.
    pub fn value(&self, variables: &dyn Variables) -> Result<Value> {
        self.evaluate(variables)?.ok_or_else(|| self.failure("yields nothing; give it a default with `??`"))
    }

    /// As a condition, by JSONata's rules of truth. Nothing is false.
    pub fn holds(&self, variables: &dyn Variables) -> Result<bool> {
        fn is_true(value: &Value) -> bool {
            match value {
                Value::Null => false,
                Value::Bool(truth) => *truth,
                Value::Number(number) => *number != 0.0,
                Value::LargeInteger(_) => true,
                Value::Text(text) => !text.is_empty(),
                Value::List(items) => items.iter().any(is_true),
                Value::Object(object) => object.iter().next().is_some(),
            }
        }
        Ok(self.evaluate(variables)?.as_ref().is_some_and(is_true))
    }

    pub fn uses(&self, variable: &str) -> bool {
        self.0.references.members.contains_key(variable)
    }

    pub fn in_short(&self) -> String {
        words::in_short(&self.0.source)
    }

    /// Those of the object that it makes, if it spells them all out.
    pub fn keys(&self) -> Option<Arc<[Text]>> {
        self.0.keys.clone()
    }

    pub fn as_plain_path(&self) -> Option<&[String]> {
        if let Some(Plain::Path(path)) = &self.0.plain { Some(path) } else { None }
    }

    pub(crate) fn tree(&self) -> &AstNode {
        &self.0.tree
    }

    pub(crate) fn failure(&self, what: &str) -> Error {
        Error::new(Code::Expression, format!("`{}` {what}", self.in_short()))
    }

    /// The variable, without the members that the expression cannot reach: a wide row costs only its used columns.
    fn used_part(&self, variable: &str, variables: &dyn Variables) -> Option<Value> {
        let References { members, reaches_all, .. } = &self.0.references;
        if *reaches_all {
            return variables.get(variable);
        }
        let (members, value) = (members.get(variable)?, variables.get(variable)?);
        let part = members.as_ref().and_then(|names| {
            let values = names.iter().map(|name| value.get(name).cloned()).collect::<Option<_>>()?;
            Some(Value::record(names.clone(), values))
        });
        part.or(Some(value))
    }

    fn check_columns(&self, variables: &dyn Variables) -> Result<()> {
        let Some(Columns { under, names }) = variables.columns() else { return Ok(()) };
        let required =
            self.0.references.paths.iter().filter(|found| !found.optional && found.path.len() == under.len() + 1);
        let mut columns =
            required.filter(|found| found.path[..under.len()] == *under).map(|found| &found.path[under.len()]);
        match columns.find(|column| names.iter().all(|name| name != *column)) {
            Some(column) => Err(Error::new(
                Code::Expression,
                format!("the file has no column `{column}`{}", words::hint(column, names)),
            )),
            None => Ok(()),
        }
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.source)
    }
}

impl Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0.source, f)
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.0.source == other.0.source
    }
}
