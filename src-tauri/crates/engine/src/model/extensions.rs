use filewright_base::words;
use filewright_steps::Check;
use filewright_storage::FileName;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// In any letter case. With none, every file is taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Extensions(Vec<String>);

fn bare(written: &str) -> String {
    written.trim().trim_start_matches(['*', '.']).to_lowercase()
}

impl Extensions {
    /// In lower case, each with its dot.
    pub(crate) fn endings(&self) -> Vec<String> {
        self.0.iter().map(|written| format!(".{}", bare(written))).collect()
    }

    /// Says whether a name has one of them.
    pub(crate) fn test(&self) -> impl Fn(&FileName) -> bool + Send + Sync + use<> {
        let endings = self.endings();
        move |name| {
            let name = if endings.is_empty() { return true } else { name.as_str().to_lowercase() };
            endings.iter().any(|ending| name.ends_with(ending))
        }
    }

    /// `.csv or .txt file`.
    pub(crate) fn before(&self, noun: &str) -> String {
        format!("{} {noun}", words::list(&self.endings(), "or")).trim_start().to_owned()
    }

    pub(super) fn check(&self, check: &mut Check<'_>) {
        for (index, written) in self.0.iter().enumerate() {
            let is_one = !bare(written).is_empty() && !written.trim().contains([',', ';', ' ', '/']);
            check.require(&format!("extensions[{index}]"), is_one, "write one extension an item, as in [csv, txt]");
        }
    }
}
