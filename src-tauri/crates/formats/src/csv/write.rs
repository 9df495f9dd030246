/// One line of CSV. Text that a spreadsheet would run as a formula gets a leading `'`, and a plain number does not.
pub fn csv_row<T: AsRef<str>>(values: impl IntoIterator<Item = T>) -> String {
    let cell = |value: T| {
        let value = value.as_ref();
        let is_number = value.parse::<f64>().is_ok_and(f64::is_finite);
        let guard = if value.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number {
            "'"
        } else {
            ""
        };
        if value.contains([',', ';', '"', '\r', '\n']) {
            format!("\"{guard}{}\"", value.replace('"', "\"\""))
        } else {
            format!("{guard}{value}")
        }
    };
    values.into_iter().map(cell).collect::<Vec<_>>().join(",") + "\r\n"
}
