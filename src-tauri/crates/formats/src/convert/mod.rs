//! From records to a file, in one pass where the start of the input shows all its columns.

mod spool;

use std::io::{Seek, Write};
use std::sync::Arc;

use filewright_base::{Code, Error, Result, Text, Value};
use indexmap::{IndexMap, IndexSet};

pub use self::spool::Spool;
use crate::reader::with_care;
use crate::record::{Item, Names, Record};
use crate::table::Care;
use crate::write::{Assembly, Encoder, Fragment, Style};
use crate::{Input, ReadOptions, Reader};

const MOST_KEYS: usize = 16_384;

pub enum Feed {
    /// One after the other.
    Files(Vec<Input>, Box<ReadOptions>),
    Records(Vec<Value>),
}

/// What becomes of each record. It is called on all cores, and may be called twice for one.
pub trait Shaper: Sync {
    /// Whether [`Self::shape`] does more than hand the record on.
    fn changes_records(&self) -> bool;

    /// Whether the records that it gives may have other keys.
    fn changes_keys(&self) -> bool;

    /// Gives any number of records, each with the file that it goes to. `columns` are those of its table.
    fn shape(
        &self,
        record: Value,
        columns: Option<&Names>,
        give: &mut dyn FnMut(&str, Value) -> Result<()>,
    ) -> Result<()>;

    /// Asked after each block.
    fn may_go_on(&self) -> Result<()> {
        Ok(())
    }
}

/// Leaves them as they are.
impl Shaper for () {
    fn changes_records(&self) -> bool {
        false
    }

    fn changes_keys(&self) -> bool {
        false
    }

    fn shape(&self, record: Value, _: Option<&Names>, give: &mut dyn FnMut(&str, Value) -> Result<()>) -> Result<()> {
        give("", record)
    }
}

pub struct Conversion<'a> {
    pub feed: &'a Feed,
    pub shaper: &'a dyn Shaper,
    pub style: &'a Style,
}

/// A block's records, by the file that they go to.
type Fragments = IndexMap<String, Fragment>;

impl Conversion<'_> {
    /// Gives the number of records. `open` gives an empty file, and is called again if the work must begin anew.
    pub fn to_file<W: Write + Seek + Send>(&self, mut open: impl FnMut() -> Result<W>) -> Result<u64> {
        self.with_keys(|readers, keys| self.write(readers, keys, open()?))
    }

    pub fn to_memory(&self, bytes: &mut Vec<u8>) -> Result<u64> {
        self.with_keys(|readers, keys| {
            bytes.clear();
            self.write(readers, keys, std::io::Cursor::new(&mut *bytes))
        })
    }

    fn write(&self, readers: &Readers<'_>, keys: &IndexSet<Text>, out: impl Write + Seek + Send) -> Result<u64> {
        let mut assembly = Assembly::begin(self.style, keys, out)?;
        self.encode(readers, keys, |fragments| fragments.values().try_for_each(|fragment| assembly.add(fragment)))?;
        assembly.end()
    }

    /// For records that go to several files.
    pub fn to_spool(&self, scratch: &std::path::Path) -> Result<Spool> {
        self.with_keys(|readers, keys| {
            let mut spool = Spool::new(self.style.clone(), keys.clone(), scratch)?;
            self.encode(readers, keys, |fragments| {
                fragments.into_iter().try_for_each(|(file, fragment)| spool.add(file, fragment))
            })?;
            Ok(spool)
        })
    }

    /// A table gets every key of any record. Those at the start are tried first.
    fn with_keys<T>(&self, mut work: impl FnMut(&Readers<'_>, &IndexSet<Text>) -> Result<T>) -> Result<T> {
        with_care(|care| {
            let readers = Readers::new(self.feed, care)?;
            if !self.style.is_table() {
                return work(&readers, &IndexSet::new());
            }
            match work(&readers, &self.keys(&readers, false)?) {
                Err(error) if error.code == Code::Changed => work(&readers, &self.keys(&readers, true)?),
                done => done,
            }
        })
    }

    fn keys(&self, readers: &Readers<'_>, of_all: bool) -> Result<IndexSet<Text>> {
        let mut keys = IndexSet::new();
        readers.each(if of_all { usize::MAX } else { 1 }, |reader| {
            if let Some(columns) = reader.columns().filter(|_| !self.shaper.changes_keys()) {
                keys.extend(columns.iter().cloned());
                return Ok(());
            }
            let note = |(keys, last): &mut (IndexSet<Text>, Option<Names>), item: Item<'_>| {
                self.shaped(reader, item, &mut |_, record| {
                    let names = record.into_value().into_object().names().clone();
                    if last.as_ref() != Some(&names) {
                        keys.extend(last.insert(names).iter().cloned());
                    }
                    Ok(())
                })
            };
            let add = |(more, _)| {
                keys.extend::<IndexSet<Text>>(more);
                let too_many =
                    || Error::failed(format!("the records have over {MOST_KEYS} keys, the limit for a table"));
                if keys.len() > MOST_KEYS { Err(too_many()) } else { self.shaper.may_go_on() }
            };
            if of_all {
                reader.scan(Default::default, note, add)
            } else {
                reader.scan_start(Default::default(), note, add)
            }
        })?;
        Ok(keys)
    }

    fn encode(
        &self,
        readers: &Readers<'_>,
        keys: &IndexSet<Text>,
        mut take: impl FnMut(Fragments) -> Result<()> + Send,
    ) -> Result<()> {
        readers.each(usize::MAX, |reader| {
            // A later file that has only a header may still bring a column.
            let mut columns = reader
                .columns()
                .filter(|_| self.style.is_table() && !self.shaper.changes_keys())
                .into_iter()
                .flat_map(|names| names.iter());
            if columns.any(|name| !keys.contains(name)) {
                return Err(Error::new(Code::Changed, "the files changed while they were merged"));
            }
            let add = |(encoder, fragments): &mut (Encoder<'_>, Fragments), item: Item<'_>| {
                self.shaped(reader, item, &mut |file, record| {
                    // Comparing two empty texts takes some processors longer than all else that a record needs.
                    let known = fragments
                        .last()
                        .filter(|(last, _)| last.len() == file.len() && (file.is_empty() || *last == file))
                        .map(|_| fragments.len() - 1)
                        .or_else(|| fragments.get_index_of(file));
                    let place = known.unwrap_or_else(|| {
                        let room = if file.is_empty() {
                            3 * reader.input.block_bytes.min(reader.input.size as usize)
                        } else {
                            0
                        };
                        fragments
                            .insert_full(file.to_owned(), Fragment { bytes: Vec::with_capacity(room), records: 0 })
                            .0
                    });
                    encoder.add(record, &mut fragments[place])
                })
            };
            let finish = |(encoder, fragments): (Encoder<'_>, Fragments)| {
                fragments
                    .into_iter()
                    .map(|(file, fragment)| Ok((file, encoder.finish(fragment)?)))
                    .collect::<Result<Fragments>>()
            };
            reader.scan_to(
                || (Encoder::new(self.style, keys), Fragments::new()),
                add,
                finish,
                |fragments| self.shaper.may_go_on().and_then(|()| take(fragments)),
            )
        })
    }

    #[inline]
    fn shaped(
        &self,
        reader: &Reader,
        item: Item<'_>,
        give: &mut impl FnMut(&str, Record<'_>) -> Result<()>,
    ) -> Result<()> {
        let (at, record) = (item.at, item.sound()?);
        let outcome = if self.shaper.changes_records() {
            let own = if let Record::Row(names, _) = &record { Some(*names) } else { reader.columns() };
            self.shaper.shape(record.into_value(), own, &mut |file, value| give(file, Record::Value(value)))
        } else {
            give("", record)
        };
        outcome.map_err(|error| error.during(at))
    }
}

/// The first is kept open, since it is read twice. The others may be thousands.
struct Readers<'a> {
    first: Reader,
    others: Option<(&'a [Input], &'a ReadOptions)>,
    care: Care,
}

impl<'a> Readers<'a> {
    fn new(feed: &'a Feed, care: Care) -> Result<Self> {
        Ok(match feed {
            Feed::Files(inputs, options) if !inputs.is_empty() => Self {
                first: Reader::open(&inputs[0], options, care).map_err(|error| named(&inputs[0], error))?,
                others: Some((&inputs[1..], options)),
                care,
            },
            Feed::Files(..) => Self { first: Reader::of_records(Arc::default()), others: None, care },
            Feed::Records(records) => Self { first: Reader::of_records(records.as_slice().into()), others: None, care },
        })
    }

    fn each(&self, most: usize, mut work: impl FnMut(&Reader) -> Result<()>) -> Result<()> {
        work(&self.first).map_err(|error| named(&self.first.input, error))?;
        let Some((inputs, options)) = self.others else { return Ok(()) };
        inputs.iter().take(most - 1).try_for_each(|input| {
            Reader::open(input, options, self.care)
                .and_then(|reader| work(&reader))
                .map_err(|error| named(input, error))
        })
    }
}

fn named(input: &Input, error: Error) -> Error {
    if input.name.is_empty() { error } else { error.during(format!("cannot convert {}", input.name)) }
}
