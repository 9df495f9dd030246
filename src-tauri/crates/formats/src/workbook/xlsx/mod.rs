//! xlsx. `calamine` reads a sheet on one thread, so this kind has a reader of its own.

mod parts;
mod sheet;

use std::sync::Arc;

use filewright_base::Result;

use self::parts::{Link, Strings};
use self::sheet::{Book, Sheet};
use super::archive::Archive;
use super::{Rows, SheetName, Workbook, damaged};
use crate::unreadable;

pub struct Xlsx {
    archive: Archive,
    links: Vec<Link>,
    sheets: Vec<SheetName>,
    /// Each sheet's part.
    paths: Vec<String>,
    from_1904: bool,
    is_uncalculated: bool,
}

impl Xlsx {
    pub fn open(mut archive: Archive) -> Result<Self> {
        let main = parts::links(&mut archive, "")?.into_iter().find(|link| link.kind == "officeDocument");
        let main = main.map_or_else(|| "xl/workbook.xml".to_owned(), |link| link.path);
        let (links, mut sheets, mut paths, mut from_1904) =
            (parts::links(&mut archive, &main)?, Vec::new(), Vec::new(), false);
        let mut is_uncalculated = false;
        parts::each_tag(&mut archive, &main, |name, attribute| match name {
            "calcPr" => is_uncalculated = matches!(attribute("fullCalcOnLoad").as_str(), "1" | "true"),
            // An extension has a tag of the same name.
            "workbookPr" => from_1904 |= matches!(attribute("date1904").as_str(), "1" | "true"),
            "sheet" => {
                if let Some(link) = links.iter().find(|link| link.id == attribute("id") && link.kind == "worksheet") {
                    sheets.push(SheetName {
                        name: attribute("name"),
                        is_visible: matches!(attribute("state").as_str(), "" | "visible"),
                    });
                    paths.push(link.path.clone());
                }
            }
            _ => {}
        })?;
        if sheets.is_empty() {
            return Err(unreadable("it is a zip archive or another kind of document, with no sheet in it"));
        }
        Ok(Self { archive, links, sheets, paths, from_1904, is_uncalculated })
    }
}

impl Workbook for Xlsx {
    fn sheets(&self) -> &[SheetName] {
        &self.sheets
    }

    fn open(mut self: Box<Self>, sheet: usize) -> Result<Box<dyn Rows>> {
        let path = |kind: &str| {
            self.links
                .iter()
                .find(|link| link.kind == kind)
                .map_or_else(|| format!("xl/{kind}.xml"), |link| link.path.clone())
        };
        let (strings, styles) = (path("sharedStrings"), path("styles"));
        let book = Book {
            strings: Strings::read(&mut self.archive, &strings)?,
            styles: parts::styles(&mut self.archive, &styles)?,
            from_1904: self.from_1904,
            is_uncalculated: self.is_uncalculated,
        };
        let part = self.archive.part(&self.paths[sheet])?.ok_or_else(|| damaged("the sheet is missing"))?;
        Ok(Box::new(Sheet { part, book: Arc::new(book), block_bytes: self.archive.input.block_bytes }))
    }
}
