//! One element as a value.

use filewright_base::{Result, Text, Value};
use indexmap::IndexMap;

use super::events::{Events, Node, Start};
use crate::options::XmlMode;

/// Up to this many children, a repeated name is searched for one by one.
const FEW: usize = 32;

pub struct Shape {
    pub mode: XmlMode,
    pub lists: Vec<String>,
}

impl Shape {
    pub fn is_list(&self, name: &str) -> bool {
        let last = |name: &'_ str| name.len() - name.rsplit([':', '.']).next().map_or(0, str::len);
        self.lists.iter().any(|list| list == name || list[last(list)..] == name[last(name)..])
    }

    /// Reads on to its end.
    pub fn element(&self, start: Start, events: &mut Events) -> Result<Value> {
        match self.mode {
            XmlMode::Native => self.native(start, events),
            XmlMode::Detailed => self.detailed(start, events),
        }
    }

    fn native(&self, start: Start, events: &mut Events) -> Result<Value> {
        let attribute = |(name, value): (Text, Text)| (compact_str::format_compact!("@{name}"), Value::Text(value));
        let (mut fields, mut text): (Vec<_>, _) =
            (start.attributes.into_iter().map(attribute).collect(), Text::default());
        let attributes = fields.len();
        loop {
            match events.next()? {
                Node::Start(child) => fields.push((child.name.clone(), self.native(child, events)?)),
                Node::Text(more) if text.is_empty() => text = more,
                Node::Text(more) if fields.len() > attributes && is_indentation(&more) => {}
                Node::Text(more) => text.push_str(&more),
                Node::End | Node::Eof => break,
            }
        }
        let value = if fields.len() > attributes { text.trim() } else { without_indentation(&text) };
        if fields.is_empty() {
            return Ok(Value::Text(if value.len() == text.len() { text } else { value.into() }));
        }
        fields.extend((!value.is_empty()).then(|| ("#text".into(), value.into())));
        let repeats = || {
            fields
                .iter()
                .enumerate()
                .any(|(index, (name, _))| fields[..index].iter().any(|(earlier, _)| earlier == name))
        };
        if fields.len() <= FEW && !repeats() && !fields.iter().any(|(name, _)| self.is_list(name)) {
            return Ok(Value::object(fields));
        }
        let mut lists: IndexMap<Text, Vec<Value>> = IndexMap::new();
        fields.into_iter().for_each(|(name, value)| lists.entry(name).or_default().push(value));
        Ok(Value::object(lists.into_iter().map(|(name, mut values)| {
            let only = values.len() == 1 && !self.is_list(&name);
            (name, if only { values.swap_remove(0) } else { Value::List(values.into()) })
        })))
    }

    fn detailed(&self, start: Start, events: &mut Events) -> Result<Value> {
        let mut children = Vec::new();
        loop {
            match events.next()? {
                Node::Start(child) => children.push(self.detailed(child, events)?),
                Node::Text(text) => children.extend((!is_indentation(&text)).then_some(Value::Text(text))),
                Node::End | Node::Eof => break,
            }
        }
        let attributes = Value::object(start.attributes.into_iter().map(|(name, value)| (name, Value::Text(value))));
        Ok(Value::object([
            ("name", Value::Text(start.name)),
            ("attributes", attributes),
            ("children", Value::List(children.into())),
        ]))
    }
}

fn is_indentation(text: &str) -> bool {
    text.trim_ascii().is_empty() && text.contains('\n')
}

/// Spaces around a value count, unless it was set on a line of its own.
fn without_indentation(text: &str) -> &str {
    if text.starts_with('\n') && text.trim_end_matches([' ', '\t']).ends_with('\n') { text.trim_ascii() } else { text }
}
