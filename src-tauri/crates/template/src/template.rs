use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;

use filewright_base::{Result, Value, words};
use jsonata_core::parser;

use crate::mistake::ends_early;
use crate::{Expression, Mistake, Names, Variables};

/// How many `}}` an expression may hold before the one that closes it.
const MOST_INNER_CLOSERS: usize = 64;

/// Text with `{{ JSONata }}` in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    source: String,
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Text(String),
    /// `start` is the character of the template at which the expression starts.
    Expression {
        expression: Expression,
        start: usize,
    },
}

filewright_base::text_field!(Template, "Text that may hold {{ JSONata }} expressions.");

impl FromStr for Template {
    type Err = Mistake;

    fn from_str(source: &str) -> Result<Self, Mistake> {
        let (mut parts, mut rest, mut start) = (Vec::new(), source, 0);
        while let Some((text, inside)) = rest.split_once("{{") {
            start += text.chars().count() + 2;
            let Some(length) = expression_length(inside) else {
                return Err(Mistake {
                    message: "this `{{` has no `}}` to close it".to_owned(),
                    start: start - 2,
                    end: start,
                });
            };
            let expression = inside[..length].parse().map_err(|mistake: Mistake| mistake.shifted(start))?;
            parts.extend([Part::Text(text.to_owned()), Part::Expression { expression, start }]);
            start += inside[..length].chars().count() + 2;
            rest = &inside[length + 2..];
        }
        parts.push(Part::Text(rest.to_owned()));
        parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
        Ok(Self { source: source.to_owned(), parts })
    }
}

/// A `}}` may stand inside a string or end two objects, so the closing one is the first that leaves valid JSONata.
fn expression_length(inside: &str) -> Option<usize> {
    let mut closers = inside.match_indices('}').map(|(at, _)| at).filter(|at| inside[*at..].starts_with("}}"));
    let first = closers.clone().next()?;
    let mut could_go_on = true;
    let whole = closers.by_ref().take(MOST_INNER_CLOSERS).map_while(|at| {
        let parsed = could_go_on.then(|| parser::parse(&inside[..at]))?;
        // An unclosed regular expression has no error of its own.
        could_go_on = parsed.as_ref().is_err_and(|error| ends_early(error) || inside[..at].contains('/'));
        Some((at, parsed.is_ok()))
    });
    Some(whole.filter(|(_, valid)| *valid).map(|(at, _)| at).next().unwrap_or(first))
}

impl Template {
    pub fn in_short(&self) -> String {
        words::in_short(&self.source)
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The text before the first expression.
    pub fn fixed_start(&self) -> &str {
        self.source.split_once("{{").map_or(&self.source, |(text, _)| text)
    }

    pub fn as_fixed(&self) -> Option<&str> {
        Some(self.fixed_start()).filter(|text| text.len() == self.source.len())
    }

    pub fn uses(&self, variable: &str) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Expression { expression, .. } if expression.uses(variable)))
    }

    pub fn check(&self, names: &Names) -> Result<(), Mistake> {
        self.parts.iter().try_for_each(|part| match part {
            Part::Text(_) => Ok(()),
            Part::Expression { expression, start } => {
                expression.check(names).map_err(|mistake| mistake.shifted(*start))
            }
        })
    }

    pub fn render(&self, variables: &dyn Variables) -> Result<String> {
        self.render_escaped(variables, |value| Ok(Cow::Borrowed(value)))
    }

    /// `escape` sees each value, and none of the template's own text.
    pub fn render_escaped(
        &self,
        variables: &dyn Variables,
        escape: impl Fn(&str) -> Result<Cow<'_, str>>,
    ) -> Result<String> {
        let mut rendered = String::new();
        for part in &self.parts {
            match part {
                Part::Text(text) => rendered.push_str(text),
                Part::Expression { expression, .. } => match expression.value(variables)? {
                    Value::Null => return Err(expression.failure("is null; give it a default with `?:`")),
                    Value::Text(text) => rendered.push_str(&escape(&text)?),
                    other => rendered.push_str(&escape(&other.to_json())?),
                },
            }
        }
        Ok(rendered)
    }
}

impl Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}
