//! The whole column decides how its numbers or dates are spelt.

use filewright_base::{Result, Text};

use super::{date, number};
use crate::options::{ColumnType, DateOrder, Decimal};
use crate::record::{At, Cell};
use crate::{ReadOptions, unreadable};

#[derive(Clone, Copy)]
pub struct Spelling {
    pub decimal: Decimal,
    pub order: DateOrder,
}

const SPELLINGS: [Spelling; 2] = [
    Spelling { decimal: Decimal::Point, order: DateOrder::Dmy },
    Spelling { decimal: Decimal::Comma, order: DateOrder::Mdy },
];

type Example = Option<(At, Text)>;

pub struct Evidence {
    kind: ColumnType,
    chosen: Option<Spelling>,
    pub is_present: bool,
    /// The first value that only one of the two spellings reads, for each.
    only: [Example; 2],
    /// The first that they read differently.
    unsure: Example,
    /// The first that may start with its year, which no other value can rule out.
    may_start_with_year: Example,
}

impl Evidence {
    pub fn new(kind: ColumnType, options: &ReadOptions) -> Self {
        let chosen = match kind {
            ColumnType::Number => options.decimal.map(|decimal| Spelling { decimal, ..SPELLINGS[0] }),
            ColumnType::Date | ColumnType::Datetime => {
                options.date_order.map(|order| Spelling { order, ..SPELLINGS[0] })
            }
            ColumnType::Text | ColumnType::Boolean => Some(SPELLINGS[0]),
        };
        Self { kind, chosen, is_present: false, only: [None, None], unsure: None, may_start_with_year: None }
    }

    pub fn is_needed(&self) -> bool {
        self.chosen.is_none()
    }

    pub fn note(&mut self, cell: &Cell<'_>, at: At) {
        self.is_present = true;
        let Some(text) = cell.as_text().filter(|_| self.is_needed()).map(str::trim) else { return };
        let (reads, differ) = match self.kind {
            ColumnType::Number if text.bytes().all(|byte| byte.is_ascii_digit()) => return,
            ColumnType::Number => compare(SPELLINGS.map(|spelling| number::read(text, spelling.decimal))),
            _ if date::is_iso(text) => return,
            _ => compare(SPELLINGS.map(|spelling| date::read(text, spelling.order))),
        };
        let example = match reads {
            [true, _] | [_, true] if self.kind != ColumnType::Number && date::may_start_with_year(text) => {
                &mut self.may_start_with_year
            }
            [true, true] if differ => &mut self.unsure,
            [first, second] if first != second => &mut self.only[usize::from(second)],
            _ => return,
        };
        example.get_or_insert_with(|| (at, text.into()));
    }

    /// `later` is of the records after these.
    pub fn add(&mut self, later: Self) {
        let ([first, second], [later_first, later_second]) = (&mut self.only, later.only);
        let pairs = [
            (first, later_first),
            (second, later_second),
            (&mut self.unsure, later.unsure),
            (&mut self.may_start_with_year, later.may_start_with_year),
        ];
        pairs.into_iter().for_each(|(own, later)| *own = own.take().or(later));
        self.is_present |= later.is_present;
    }

    pub fn decide(&self, column: &str) -> Result<Spelling> {
        let option = if self.kind == ColumnType::Number {
            "`decimal` to `point` or `comma`"
        } else {
            "`date_order` to `dmy`, `mdy` or `ymd`"
        };
        let cause = match (self.chosen, &self.only, &self.unsure, &self.may_start_with_year) {
            (Some(chosen), ..) => return Ok(chosen),
            (_, [Some((one_at, one)), Some((other_at, other))], ..) => {
                format!("`{column}` is spelt in two ways: `{one}` in {one_at}, and `{other}` in {other_at}")
            }
            (.., Some((at, value))) | (_, [None, None], Some((at, value)), _) => {
                format!("{at}: `{value}` in `{column}` can be read in two ways, and no other value tells which")
            }
            (_, [_, second], ..) => return Ok(SPELLINGS[usize::from(second.is_some())]),
        };
        Err(unreadable(format!("{cause}; set {option}")))
    }
}

/// Which of the two read it, and whether they differ.
fn compare<T: PartialEq>([first, second]: [Option<T>; 2]) -> ([bool; 2], bool) {
    ([first.is_some(), second.is_some()], first != second)
}
