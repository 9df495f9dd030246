//! Several records as one: `group_by` and `batch`.

use std::sync::Arc;

use filewright_base::{Result, Text, Value, words};
use indexmap::IndexMap;

use crate::preview::Detected;
use crate::reader::Held;
use crate::record::{At, Block, Blocks, Decoded, Line, Names, Parser, until_error};
use crate::table::find_column;
use crate::{Reader, unreadable};

const ROWS_IN_BLOCK: usize = 2048;

/// The first problem of a row is the problem of all.
fn together(names: &Names, label: Value, rows: Vec<Line>) -> Line {
    let problem = rows.iter().find_map(|row| row.problem.clone());
    Line {
        value: Value::record(names.clone(), vec![label, Value::List(rows.into_iter().map(|row| row.value).collect())]),
        problem,
    }
}

fn rows_in(line: &Line) -> usize {
    if let Some(Value::List(rows)) = line.value.get("rows") { rows.len() } else { 1 }
}

/// Blocks of about as many rows as any others have.
fn in_blocks(lines: impl Iterator<Item = Result<Line>> + Send + 'static) -> Blocks {
    let mut lines = (1..).map(At::Record).zip(lines);
    Box::new(until_error(move || {
        let (mut block, mut rows) = (Vec::new(), 0);
        while rows < ROWS_IN_BLOCK
            && let Some((at, line)) = lines.next()
        {
            rows += line.as_ref().map_or(0, rows_in);
            block.push((at, line?));
        }
        Ok((!block.is_empty()).then(|| Box::new(Decoded(block)) as Box<dyn Block>))
    }))
}

pub struct Groups {
    inner: Arc<dyn Parser>,
    names: Names,
    groups: Vec<Line>,
}

impl Groups {
    pub fn of(reader: &Reader, column: &str) -> Result<Self> {
        let lacks = |place: &dyn std::fmt::Display, names: &[Text]| {
            unreadable(format!("{place} has no column `{column}` for `group_by`{}", words::hint(column, names)))
        };
        if let Some(names) = reader.columns().filter(|names| !matches!(find_column(names, column), Ok(Some(_)))) {
            return Err(lacks(&"the file", names));
        }
        let (mut groups, mut held) = (IndexMap::<Text, (Value, Vec<Line>)>::new(), Held::default());
        let keyed = |lines: &mut Vec<(Value, Line)>, item: crate::record::Item<'_>| {
            let value = item.record.into_value();
            let names = if let Value::Object(object) = &value { &object.names()[..] } else { &[] };
            let key = find_column(names, column)?
                .and_then(|place| value.get(&names[place]))
                .ok_or_else(|| lacks(&item.at, names))?;
            lines.push((key.clone(), Line { value, problem: item.problem }));
            Ok(())
        };
        let mut add = |(key, line): (Value, Line)| {
            held.add(&line.value, "for `group_by`")?;
            let text = if let Value::Text(text) = &key { text.clone() } else { key.to_json().into() };
            groups.entry(text).or_insert_with(|| (key, Vec::new())).1.push(line);
            Ok(())
        };

        reader.scan(Vec::new, keyed, |lines| lines.into_iter().try_for_each(&mut add))?;
        let names: Names = ["key".into(), "rows".into()].into();
        let groups = groups.into_values().map(|(key, rows)| together(&names, key, rows)).collect();
        Ok(Self { inner: reader.parser.clone(), names, groups })
    }
}

impl Parser for Groups {
    fn blocks(self: Arc<Self>) -> Result<Blocks> {
        Ok(in_blocks((0..self.groups.len()).map(move |index| Ok(self.groups[index].clone()))))
    }

    fn columns(&self) -> Option<&Names> {
        Some(&self.names)
    }

    fn describe(&self, detected: &mut Detected) {
        self.inner.describe(detected);
    }
}

pub struct Batches {
    inner: Reader,
    names: Names,
    size: usize,
}

impl Batches {
    pub fn of(inner: Reader, size: usize) -> Self {
        Self { inner, names: ["number".into(), "rows".into()].into(), size }
    }
}

impl Parser for Batches {
    fn blocks(self: Arc<Self>) -> Result<Blocks> {
        let (mut blocks, mut waiting, mut number) =
            (self.inner.lines()?.fuse(), std::collections::VecDeque::new(), 0.0);
        Ok(in_blocks(until_error(move || {
            while waiting.len() < self.size
                && let Some(lines) = blocks.next()
            {
                waiting.extend(lines?);
            }
            let (rows, mut held): (Vec<Line>, _) =
                (waiting.drain(..self.size.min(waiting.len())).collect(), Held::default());
            rows.iter().try_for_each(|row| held.add(&row.value, "for one `batch`"))?;
            number += 1.0;
            Ok((!rows.is_empty()).then(|| together(&self.names, Value::Number(number), rows)))
        })))
    }

    fn finish(&self) -> Result<()> {
        self.inner.parser.finish()
    }

    fn columns(&self) -> Option<&Names> {
        Some(&self.names)
    }

    fn describe(&self, detected: &mut Detected) {
        self.inner.parser.describe(detected);
    }
}
