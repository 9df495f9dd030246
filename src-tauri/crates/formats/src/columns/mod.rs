//! `columns`: just these, under these names, with values of these types.

mod date;
pub mod number;
mod spelling;

use std::sync::Arc;

use filewright_base::{Result, Text, Value, words};

use self::spelling::{Evidence, Spelling};
use crate::options::ColumnType;
use crate::preview::Detected;
use crate::record::{Block, Blocks, Cell, Item, Names, Parser, Record, Visit};
use crate::table::{Care, find_column};
use crate::{ReadOptions, Reader, unreadable};

pub struct Typed {
    inner: Arc<dyn Parser>,
    names: Names,
    types: Vec<(ColumnType, Spelling)>,
}

/// Finds the wanted values in records, which mostly have the names that the last one had.
struct Picker<'a> {
    wanted: &'a [Text],
    last: Option<(Names, Vec<Option<usize>>)>,
}

impl Picker<'_> {
    /// `None` for a column that the record lacks.
    fn pick(&mut self, record: &Record<'_>, mut each: impl FnMut(usize, Option<&Cell<'_>>)) -> Result<()> {
        let names = match record {
            Record::Row(names, _) => *names,
            Record::Value(Value::Object(object)) => object.names(),
            Record::Value(_) => &Names::default(),
        };
        let places = match &mut self.last {
            Some((last, places)) if Arc::ptr_eq(last, names) || last == names => places,
            stale => {
                &mut stale
                    .insert((
                        names.clone(),
                        self.wanted.iter().map(|name| find_column(names, name)).collect::<Result<_>>()?,
                    ))
                    .1
            }
        };
        for (column, place) in places.iter().enumerate() {
            match (record, *place) {
                (Record::Row(_, cells), Some(place)) => each(column, cells.get(place)),
                (Record::Value(Value::Object(object)), Some(place)) => match &object.values()[place] {
                    Value::Text(text) => each(column, Some(&Cell::Text(text))),
                    other => each(column, Some(&Cell::Own(other.clone()))),
                },
                _ => each(column, None),
            }
        }
        Ok(())
    }
}

impl Typed {
    pub fn over(reader: &Reader, options: &ReadOptions, care: Care) -> Result<Self> {
        let (names, types): (Vec<Text>, Vec<ColumnType>) =
            options.columns.iter().map(|(name, kind)| (name.into(), *kind)).unzip();
        let lacks = |name: &str, present: &[Text]| {
            unreadable(format!("the file has no column `{name}`{}", words::hint(name, present)))
        };
        for (name, present) in names.iter().zip(reader.columns().into_iter().cycle()) {
            find_column(present, name)?.ok_or_else(|| lacks(name, present))?;
        }
        let start = || types.iter().map(|kind| Evidence::new(*kind, options)).collect::<Vec<_>>();
        let (mut all, mut first_names) = (start(), None);
        if reader.columns().is_none() || all.iter().any(Evidence::is_needed) {
            let note = |(picker, evidence): &mut (Picker<'_>, Vec<Evidence>), item: Item<'_>| {
                picker.pick(&item.record, |column, cell| {
                    cell.into_iter().for_each(|cell| evidence[column].note(cell, item.at))
                })
            };
            let add = |(picker, more): (Picker<'_>, Vec<Evidence>)| {
                first_names = first_names.take().or(picker.last.map(|(names, _)| names));
                all.iter_mut().zip(more).for_each(|(all, more)| all.add(more));
                Ok(())
            };
            reader
                .scan(|| (Picker { wanted: &names, last: None }, start()), note, add)
                .or_else(|error| if care == Care::Lenient { Ok(()) } else { Err(error) })?;
        }
        if let Some(((name, _), present)) =
            names.iter().zip(&all).find(|(_, evidence)| !evidence.is_present).zip(first_names)
        {
            return Err(lacks(name, &present));
        }
        let types =
            types.iter().zip(&all).zip(&names).map(|((kind, evidence), name)| Ok((*kind, evidence.decide(name)?)));
        Ok(Self { inner: reader.parser.clone(), types: types.collect::<Result<_>>()?, names: names.into() })
    }
}

impl Parser for Typed {
    fn blocks(self: Arc<Self>) -> Result<Blocks> {
        Ok(Box::new(self.inner.clone().blocks()?.map(move |block| Ok(Box::new(Converted(self.clone(), block?)) as _))))
    }

    fn finish(&self) -> Result<()> {
        self.inner.finish()
    }

    fn columns(&self) -> Option<&Names> {
        Some(&self.names)
    }

    fn describe(&self, detected: &mut Detected) {
        self.inner.describe(detected);
    }
}

struct Converted(Arc<Typed>, Box<dyn Block>);

impl Block for Converted {
    fn each(self: Box<Self>, visit: Visit<'_>) -> Result<()> {
        let Self(typed, block) = *self;
        let (names, mut cells): (Names, _) = (typed.names.to_vec().into(), Vec::new());
        let mut picker = Picker { wanted: &names, last: None };
        block.each(&mut |Item { at, record, mut problem }| {
            cells.clear();
            picker.pick(&record, |column, cell| {
                let (cell, (kind, spelling)) = (cell.unwrap_or(&Cell::NULL), typed.types[column]);
                // A line that fails keeps the value as it was written.
                cells.push(Cell::Own(convert(cell, kind, spelling).unwrap_or_else(|| {
                    let value = words::in_short(&cell.to_value().to_string());
                    problem.get_or_insert_with(|| {
                        format!("{at}: `{value}` in `{}` is not {}", names[column], kind.in_words())
                    });
                    cell.to_value()
                })));
            })?;
            visit(Item { at, record: Record::Row(&names, &cells), problem })
        })
    }
}

fn convert(cell: &Cell<'_>, kind: ColumnType, spelling: Spelling) -> Option<Value> {
    let text = match (cell, kind) {
        (Cell::Own(Value::Null), _)
        | (Cell::Own(Value::Number(_) | Value::LargeInteger(_)), ColumnType::Number)
        | (Cell::Own(Value::Bool(_)), ColumnType::Boolean) => return Some(cell.to_value()),
        (Cell::Own(Value::List(_) | Value::Object(_)), _) => return None,
        (Cell::Own(value), _) if cell.as_text().is_none() => &value.to_exact_json(),
        _ => cell.as_text()?.trim(),
    };
    match kind {
        ColumnType::Text => Some(text.into()),
        _ if text.is_empty() => Some(Value::Null),
        ColumnType::Number => number::read(text, spelling.decimal),
        ColumnType::Date | ColumnType::Datetime => {
            date::read(text, spelling.order).map(|date| Value::Text(date.written(kind == ColumnType::Datetime)))
        }
        ColumnType::Boolean => match text.to_lowercase().as_str() {
            "true" | "t" | "yes" | "y" | "on" | "1" | "ja" | "wahr" | "oui" | "vrai" | "sí" | "si" => {
                Some(Value::Bool(true))
            }
            "false" | "f" | "no" | "n" | "off" | "0" | "nein" | "falsch" | "non" | "faux" => Some(Value::Bool(false)),
            _ => None,
        },
    }
}

impl ColumnType {
    fn in_words(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Number => "a number",
            Self::Boolean => "true or false",
            Self::Date => "a date",
            Self::Datetime => "a date and time",
        }
    }
}
