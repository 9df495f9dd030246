//! Columns for a terminal. They have colour only on one.

use console::{Style, measure_text_width};

use crate::output::harmless;

const MOST_WIDTH: usize = 200;
/// The columns whose words get a colour.
const TELLING: [&str; 2] = ["STATUS", "STATE"];

pub fn table(heading: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let shown = |(column, cell): (usize, &String)| {
        let text = harmless(cell).replace('\n', " ");
        if heading.get(column).is_some_and(|title| TELLING.contains(title)) { painted(&text) } else { text }
    };
    let titles: Vec<String> = heading.iter().map(|title| Style::new().bold().apply_to(title).to_string()).collect();
    let rows = rows.map(|row| row.iter().enumerate().map(shown).collect());
    let rows: Vec<Vec<String>> = Some(titles).filter(|titles| !titles.is_empty()).into_iter().chain(rows).collect();
    let width = |column: usize| {
        let widths = rows.iter().filter_map(|row| row.get(column)).map(|cell| measure_text_width(cell));
        widths.max().unwrap_or(0).min(MOST_WIDTH)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let padded = |(cell, width): (&String, &usize)| {
        cell.clone() + &" ".repeat(width.saturating_sub(measure_text_width(cell)) + 2)
    };
    let line = |row: &Vec<String>| row.iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned();
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn painted(state: &str) -> String {
    let style = match state.trim() {
        "succeeded" | "active" | "done" | "ok" => Style::new().green(),
        "failed" | "auto paused" | "error" => Style::new().red(),
        "halted" | "missed" | "paused" | "skipped" | "warning" => Style::new().yellow(),
        _ => Style::new(),
    };
    style.apply_to(state).to_string()
}
