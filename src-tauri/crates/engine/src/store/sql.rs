//! Between Rust's types and SQLite's.

use filewright_storage::{Place, RootedPath, Version};
use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Sql;

/// Statements that stay prepared.
pub trait Statements {
    fn run(&self, sql: &str, params: impl Params) -> Sql<usize>;

    fn one<T>(&self, sql: &str, params: impl Params, read: impl FnOnce(&Row<'_>) -> Sql<T>) -> Sql<Option<T>>;

    fn all<T, C: FromIterator<T>>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> Sql<T>,
    ) -> Sql<C>;
}

impl Statements for Connection {
    fn run(&self, sql: &str, params: impl Params) -> Sql<usize> {
        self.prepare_cached(sql)?.execute(params)
    }

    fn one<T>(&self, sql: &str, params: impl Params, read: impl FnOnce(&Row<'_>) -> Sql<T>) -> Sql<Option<T>> {
        self.prepare_cached(sql)?.query_row(params, read).optional()
    }

    fn all<T, C: FromIterator<T>>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> Sql<T>,
    ) -> Sql<C> {
        self.prepare_cached(sql)?.query_map(params, read)?.collect()
    }
}

/// Stored as JSON, or as the bare word if it is an enum's name.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> Sql<ToSqlOutput<'_>> {
        let json =
            serde_json::to_string(&self.0).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
        Ok(if json.starts_with('"') { json.trim_matches('"').to_owned() } else { json }.into())
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let text = value.as_str()?;
        match text.starts_with(['{', '[']) {
            true => serde_json::from_str(text),
            false => T::deserialize(serde::de::value::StrDeserializer::new(text)),
        }
        .map(Self)
        .map_err(FromSqlError::other)
    }
}

pub trait Columns {
    fn json<T: DeserializeOwned>(&self, column: &str) -> Sql<T>;

    fn json_or_default<T: DeserializeOwned + Default>(&self, column: &str) -> Sql<T>;

    fn time(&self, column: &str) -> Sql<Option<Timestamp>>;

    /// From `size`, `modified` and `tag`.
    fn version(&self) -> Sql<Version>;

    /// From `location` and `path`.
    fn place(&self) -> Sql<Option<Place>>;
}

impl Columns for Row<'_> {
    fn json<T: DeserializeOwned>(&self, column: &str) -> Sql<T> {
        self.get(column).map(|Json(value)| value)
    }

    fn json_or_default<T: DeserializeOwned + Default>(&self, column: &str) -> Sql<T> {
        Ok(self.get::<_, Option<Json<T>>>(column)?.map(|Json(value)| value).unwrap_or_default())
    }

    fn time(&self, column: &str) -> Sql<Option<Timestamp>> {
        Ok(self.get::<_, Option<i64>>(column)?.and_then(|millis| Timestamp::from_millisecond(millis).ok()))
    }

    fn version(&self) -> Sql<Version> {
        let number = |column| self.get::<_, Option<i64>>(column).map(Option::unwrap_or_default);
        Ok(Version { size: number("size")?.cast_unsigned(), modified: number("modified")?, tag: number("tag")? })
    }

    fn place(&self) -> Sql<Option<Place>> {
        let (location, path): (Option<String>, Option<String>) = (self.get("location")?, self.get("path")?);
        Ok(location
            .zip(path.and_then(|path| RootedPath::parse(&path).ok()))
            .map(|(location, path)| Place { location, path }))
    }
}
