//! A last row that sums a column may be a record or a summary, and only the user knows which.

use filewright_base::Value;

use super::Row;
use crate::columns::number;
use crate::options::Decimal;
use crate::record::Cell;

const LABELS: [&str; 12] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "summe",
    "gesamt",
    "gesamtsumme",
    "totale",
    "totaal",
    "total général",
    "razem",
    "suma",
];

pub fn is_labelled(row: &Row<'_>) -> bool {
    row.texts().any(|cell| {
        let label = cell.trim().trim_end_matches(':').to_lowercase();
        LABELS.contains(&label.as_str()) || label.starts_with("total ")
    })
}

/// Each column's sum under both spellings of a decimal, and the rows that were added.
#[derive(Default)]
pub struct Sums(Vec<[f64; 2]>, u64);

impl Sums {
    pub fn add_unless(&mut self, row: &Row<'_>, line: u64) {
        let is_subtotal = |cell: &str| {
            ["subtotal", "sub-total", "sub total", "zwischensumme"]
                .iter()
                .any(|own| cell.to_lowercase().starts_with(own))
        };
        if row.line < line && !row.texts().any(is_subtotal) {
            self.add(row.cells.iter().map(|cell| amounts(cell).map(|amount| amount.unwrap_or(0.0))), 1);
        }
    }

    pub fn add_all(&mut self, Self(sums, rows): Self) {
        self.add(sums.into_iter(), rows);
    }

    fn add(&mut self, amounts: impl ExactSizeIterator<Item = [f64; 2]>, rows: u64) {
        self.0.resize(self.0.len().max(amounts.len()), [0.0; 2]);
        self.0.iter_mut().zip(amounts).for_each(|(sums, amounts)| *sums = [sums[0] + amounts[0], sums[1] + amounts[1]]);
        self.1 += rows;
    }

    pub fn are_in(&self, row: &Row<'_>) -> bool {
        let agrees = |(sum, amount): (&f64, Option<f64>)| {
            amount.is_some_and(|amount| (sum - amount).abs() < 0.011 + sum.abs() * 1e-9)
        };
        self.1 > 0 && self.0.iter().zip(&row.cells).any(|(sums, cell)| sums.iter().zip(amounts(cell)).any(agrees))
    }
}

fn amounts(cell: &Cell<'_>) -> [Option<f64>; 2] {
    [Decimal::Point, Decimal::Comma].map(|decimal| {
        match cell.as_text().map_or_else(|| Some(cell.to_value()), |text| number::read(text.trim(), decimal)) {
            Some(Value::Number(number)) => Some(number),
            _ => None,
        }
    })
}
