//! The names of columns.

use std::collections::{HashMap, HashSet};

use filewright_base::{Result, Text};

use crate::record::Names;
use crate::unreadable;

/// A blank name becomes `column_3`, and a repeated one `name_2`, without taking a name that the file has.
pub fn distinct(names: &[String], places: &[usize]) -> Names {
    let (own, mut taken): (HashSet<&str>, HashSet<String>) =
        (names.iter().map(String::as_str).collect(), HashSet::new());
    let mut repeats = HashMap::<String, u32>::new();
    let distinct = |place: &usize| {
        let is_blank = names[*place].trim().is_empty();
        let stem = if is_blank { format!("column_{}", place + 1) } else { names[*place].clone() };
        let mut name = stem.clone();
        while taken.contains(&name) || (is_blank || name != stem) && own.contains(name.as_str()) {
            let number = repeats.entry(stem.clone()).and_modify(|number| *number += 1).or_insert(2);
            name = format!("{stem}_{number}");
        }
        taken.insert(name.clone());
        Text::from(name)
    };
    places.iter().map(distinct).collect()
}

/// Without what people vary in a name: letter case, spaces, `_` and `-`.
pub fn plain_name(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|char| !char.is_whitespace() && !"_-\u{feff}\u{200b}".contains(*char))
        .flat_map(char::to_lowercase)
}

/// The column of that very name, or else the only one like it.
pub fn find_column(names: &[Text], wanted: &str) -> Result<Option<usize>> {
    if let Some(place) = names.iter().position(|name| name == wanted) {
        return Ok(Some(place));
    }
    let mut alike = (0..names.len()).filter(|place| plain_name(&names[*place]).eq(plain_name(wanted)));
    match (alike.next(), alike.next()) {
        (Some(one), Some(other)) => Err(unreadable(format!(
            "`{wanted}` may be the column `{}` or `{}`; spell it as one of them",
            names[one], names[other]
        ))),
        (only, _) => Ok(only),
    }
}
