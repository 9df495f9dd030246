//! A last row that sums a column may be a record or a summary, and only the user knows which.

use super::split::Row;

pub fn is_labelled_total(row: &Row) -> bool {
    row.cells().any(|cell| {
        let label = cell.trim().trim_end_matches(':').to_lowercase();
        matches!(label.as_str(), "total" | "totals" | "grand total" | "sum")
    })
}

/// Sums each column under both spellings of a decimal.
pub struct Sums(Vec<[f64; 2]>);

impl Sums {
    pub fn new(columns: usize) -> Self {
        Self(vec![[0.0; 2]; columns])
    }

    pub fn add(&mut self, row: &Row) {
        for (sums, cell) in self.0.iter_mut().zip(row.cells()) {
            for (sum, amount) in sums.iter_mut().zip(amounts(cell)) {
                *sum += amount.unwrap_or(0.0);
            }
        }
    }

    pub fn are_in(&self, row: &Row) -> bool {
        let agrees = |(sum, amount): (&f64, Option<f64>)| amount.is_some_and(|amount| (sum - amount).abs() < 0.011);
        self.0.iter().zip(row.cells()).any(|(sums, cell)| sums.iter().zip(amounts(cell)).any(agrees))
    }
}

fn amounts(cell: &str) -> [Option<f64>; 2] {
    ['.', ','].map(|decimal| {
        let kept = cell.chars().filter(|char| char.is_ascii_digit() || *char == '-' || *char == decimal);
        kept.collect::<String>().replace(',', ".").parse().ok()
    })
}
